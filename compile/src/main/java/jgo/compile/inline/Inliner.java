package jgo.compile.inline;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import jgo.compile.analysis.Components;
import jgo.compile.analysis.Loops;
import jgo.compile.analysis.Signatures;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.InlineSite;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.PassObserver;
import jgo.compile.ssa.Passes;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Gives each function its body with calls inlined, callees first.
 *
 * <p>Many packages compile one instance, and all must reach the same body. So a call counts as an
 * edge only if the callee's own size allows inlining, which an import's summary tells as well as a
 * local body does, and no call within a cycle of such edges is inlined. Neither the order of
 * questions nor the package that asks then makes a difference.
 */
public final class Inliner {
  /** Each round inlines the calls that the one before made direct. */
  private static final int MOST_ROUNDS = 10;

  /** Beyond this size a caller takes only bodies that are little larger than a call. */
  private static final int HUGE_CALLER = 3000;

  /** Beyond this size a caller no longer grows even for the sake of a closure. */
  private static final int LARGEST_CALLER = 12_000;

  /** What a caller may grow by for the sake of its loops, beyond a share of its own size. */
  private static final int LOOP_BUDGET = 120;

  /** A function, and how far work on it has come. */
  private static final class Function extends Components.Node {
    final Callee callee;
    final List<InlineSite> inlined = new ArrayList<>(0);
    @Nullable Procedure body;
    @Nullable String obstacle;
    boolean lowered;
    boolean loops;
    @Nullable Boolean usesKnownFunctions;

    /** The cost before inlining, if every call in it came to next to nothing. */
    int leastCost;

    int cost;
    long benefits;
    long publishedBenefits;

    /** What is left for bodies that only a loop makes worth their size. */
    int loopBudget;

    int publishedCost = FunctionSummary.NOT_INLINABLE;

    Function(Callee callee) {
      this.callee = callee;
    }

    Procedure body() {
      return Objects.requireNonNull(body, "the body was handed over");
    }
  }

  private record Choice(CallSite site, Function callee) {}

  private final boolean enabled;
  private final Consumer<Procedure> simplify;
  private final PassObserver observer;
  private final Map<Callee, Function> functions = new HashMap<>();
  private final Components<Function> search =
      new Components<>() {
        @Override
        protected void explore(Function function) {
          Passes.run("inline", function.callee, () -> inlineCalls(function));
        }

        @Override
        protected void complete(List<Function> component) {
          component.forEach(member -> publish(member, component.size() > 1));
        }
      };

  /** Takes whether inlining is wanted, and what to do with a body before and after it. */
  public Inliner(boolean enabled, Consumer<Procedure> simplify, PassObserver observer) {
    this.enabled = enabled;
    this.simplify = simplify;
    this.observer = observer;
  }

  /** Returns a function's body, which the caller must not change. */
  public Procedure body(Callee callee) {
    return settled(callee).body();
  }

  /** Hands over the same body for good, and keeps a copy if other functions may want one. */
  public Procedure release(Callee callee) {
    Function function = settled(callee);
    Procedure body = function.body();
    boolean wanted = function.publishedCost != FunctionSummary.NOT_INLINABLE;
    function.body = wanted ? BodyCopier.duplicate(body) : null;
    return body;
  }

  /** Returns the summary of a function with the given flows. */
  public FunctionSummary summarize(Callee callee, List<FunctionSummary.Flow> flows) {
    Function function = settled(callee);
    return new FunctionSummary(function.publishedCost, function.publishedBenefits, flows);
  }

  /** Returns why a function is never inlined, or null if it may be. */
  public @Nullable String obstacle(Callee callee) {
    return settled(callee).obstacle;
  }

  /** Returns the calls that were inlined in a function, without those inside their callees. */
  public List<InlineSite> inlinedIn(Callee callee) {
    return settled(callee).inlined;
  }

  private Function settled(Callee callee) {
    Function function = functions.computeIfAbsent(callee, Function::new);
    search.reach(function);
    return function;
  }

  /** What other packages share must come out the same whatever this package's flags are. */
  private boolean takesPart(Callee callee) {
    boolean isShared =
        callee.has(Callee.Trait.DUPLICATE_OK) && !callee.has(Callee.Trait.DEBUGGABLE);
    return enabled || isShared || callee.knownSummary() != null;
  }

  private void lower(Function function) {
    if (function.lowered) {
      return;
    }
    Procedure body = Passes.call("lower", function.callee, function.callee::lower);
    observer.after("lower", body);
    simplify.accept(body);
    function.lowered = true;
    function.body = body;
    function.leastCost = Costs.of(body, 1);
    function.obstacle = takesPart(function.callee) ? Obstacles.of(function.callee) : "flag -l";
    if (function.obstacle == null) {
      function.obstacle = Obstacles.of(body);
    }
  }

  private void inlineCalls(Function function) {
    lower(function);
    Procedure body = function.body();
    function.cost = Costs.of(body, Costs.CALL);
    function.benefits = Costs.benefits(body);
    function.loopBudget = LOOP_BUDGET + function.leastCost / 4;
    boolean wanted = takesPart(function.callee) && !function.callee.has(Callee.Trait.ABI_WRAPPER);
    for (int round = 0; wanted && round < MOST_ROUNDS && inlineRound(function); round++) {
      observer.after("inline", body);
      simplify.accept(body);
      function.cost = Costs.of(body, Costs.CALL);
    }
    if (wanted && Specializer.run(body, this::gainsFrom)) {
      observer.after("specialize", body);
    }
    function.benefits = Costs.benefits(body);
    function.loops = function.cost <= CallSite.IN_LOOP && !new Loops(body).all().isEmpty();
    if (function.obstacle == null && !function.inlined.isEmpty()) {
      function.obstacle = Obstacles.of(body);
    }
  }

  private boolean gainsFrom(Callee version, Collection<Global> known) {
    Function function = functions.computeIfAbsent(version, Function::new);
    if (function.usesKnownFunctions == null) {
      // Nothing refers to a version before this is asked, so its body is still as it was lowered.
      lower(function);
      function.usesKnownFunctions = Specializer.uses(function.body(), known);
    }
    return function.usesKnownFunctions;
  }

  private void publish(Function function, boolean inCycle) {
    // Importers must find a cycle's edges again, so its members look as small as they did here.
    int cost = inCycle ? function.leastCost : Math.max(function.leastCost, function.cost);
    function.publishedBenefits = inCycle ? -1 : function.benefits;
    int budget = CallSite.greatestAllowance(function.callee, function.publishedBenefits);
    if (function.obstacle == null && cost > budget) {
      function.obstacle = "function too complex: cost " + cost + " exceeds budget " + budget;
    }
    if (function.obstacle == null) {
      function.publishedCost = cost;
    }
  }

  private boolean inlineRound(Function caller) {
    Procedure body = caller.body();
    List<Choice> choices = new ArrayList<>();
    for (CallSite site : CallSite.in(body)) {
      if (!site.isRecursive(body) && candidate(site) instanceof Function callee) {
        choices.add(new Choice(site, callee));
      }
    }
    if (choices.isEmpty()) {
      return false;
    }
    choices.sort(
        Comparator.comparingInt((Choice choice) -> -choice.site.loopDepth())
            .thenComparingInt(choice -> choice.callee.cost));
    @Nullable Procedure[] bodies = new Procedure[body.valueCount()];
    int before = caller.inlined.size();
    int size = caller.cost;
    for (Choice choice : choices) {
      if (fits(caller, size, choice)) {
        Value.Call call = choice.site.call();
        bodies[call.id()] = choice.callee.body();
        caller.inlined.add(new InlineSite(call.site(), choice.callee.callee, call.position()));
        size += choice.callee.cost - Costs.CALL;
      }
    }
    if (caller.inlined.size() > before) {
      Splicer.splice(body, bodies);
    }
    return caller.inlined.size() > before;
  }

  private static boolean fits(Function caller, int size, Choice choice) {
    int cost = choice.callee.cost;
    CallSite site = choice.site;
    int earned = site.earnedBy(choice.callee.benefits);
    if (cost <= Costs.CALL) {
      return true;
    }
    if (choice.callee.callee.has(Callee.Trait.NO_RETURN) || overloadsFixedStack(caller, choice)) {
      return false;
    }
    if (Math.max(site.allowance(), earned) > CallSite.IN_LOOP) {
      return size + cost <= LARGEST_CALLER;
    }
    if (size > HUGE_CALLER || cost <= CallSite.RARE) {
      return cost <= CallSite.RARE;
    }
    if (site.loopDepth() > 0) {
      return cost <= Math.max(CallSite.USUAL, earned) || spend(caller, choice.callee);
    }
    // A call that came with an inlined body was turned down there, and a small caller does better
    // to stay small enough for its own callers.
    boolean allocates = (Costs.ALLOCATES & caller.benefits) != 0;
    int limit = allocates ? CallSite.ALLOCATING : CallSite.USUAL;
    boolean small = caller.obstacle == null && size <= limit && (allocates || earned == 0);
    boolean fits =
        (!site.call().declined || earned > 0) && (!small || size + cost - Costs.CALL <= limit);
    site.call().declined = !fits;
    return fits;
  }

  /** A loop of its own hides what calling a function costs. */
  private static boolean spend(Function caller, Function callee) {
    boolean affordable = callee.cost <= caller.loopBudget && !callee.loops;
    caller.loopBudget -= affordable ? callee.cost : 0;
    return affordable;
  }

  /**
   * A function with a stack check ends a chain of frames that have none. Inlining it joins its
   * callees to the chain, whose budget allows for that only where gc does so too: for one call.
   */
  private static boolean overloadsFixedStack(Function caller, Choice choice) {
    if (!caller.callee.has(Callee.Trait.NO_SPLIT)
        || choice.callee.callee.has(Callee.Trait.NO_SPLIT)
        || choice.site.call().op() != Op.CALL) {
      return false;
    }
    Procedure body = choice.callee.body();
    return Costs.of(body, 1) - Costs.of(body, 0) > 1;
  }

  /** Returns the callee, with its own calls inlined, if it is small enough for a call. */
  private @Nullable Function candidate(CallSite site) {
    Callee callee = site.callee();
    int allowance = site.allowanceFor(-1);
    FunctionSummary known = callee.knownSummary();
    boolean excluded =
        known == null
            ? Obstacles.of(callee) != null
            : !known.isInlinable() || known.inlineCost() > site.allowanceFor(known.benefits());
    if (excluded || !Signatures.agree(site.call().signature, callee.signature())) {
      return null;
    }
    Function function = functions.computeIfAbsent(callee, Function::new);
    lower(function);
    if (function.obstacle != null || function.leastCost > allowance) {
      return null;
    }
    search.reach(function);
    boolean usable = function.isComplete() && function.obstacle == null;
    int cost = Math.max(function.leastCost, function.cost);
    return usable && cost <= site.allowanceFor(function.benefits) ? function : null;
  }
}
