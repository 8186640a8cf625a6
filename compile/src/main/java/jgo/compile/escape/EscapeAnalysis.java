package jgo.compile.escape;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jgo.compile.analysis.Components;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Passes;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/**
 * Analyses functions on demand, callees first. Functions that call one another start out leaking
 * nothing and are analysed until that settles, which gives the same result in any order.
 */
public final class EscapeAnalysis {
  private static final class Analysed extends Components.Node {
    final Callee callee;

    /** The callers that must be looked at again if the flows change. */
    final List<Analysed> dependants = new ArrayList<>(0);

    List<FunctionSummary.Flow> flows = List.of();
    BitSet escaping = new BitSet(0);
    boolean pending;

    Analysed(Callee callee) {
      this.callee = callee;
    }
  }

  private final Function<Callee, Procedure> bodies;
  private final Map<Callee, Analysed> functions = new HashMap<>();
  private final Components<Analysed> search =
      new Components<>() {
        @Override
        protected void explore(Analysed function) {
          reachCallees(function);
        }

        @Override
        protected void complete(List<Analysed> component) {
          settle(component);
        }
      };

  /** Takes what gives the body of each function that has no known summary. */
  public EscapeAnalysis(Function<Callee, Procedure> bodies) {
    this.bodies = bodies;
  }

  /** Returns where the pointers given to a function may go. */
  public List<FunctionSummary.Flow> flows(Callee callee) {
    return callee.knownSummary() instanceof FunctionSummary known
        ? known.flows()
        : analysed(callee).flows;
  }

  /**
   * Returns the ids of the allocations in a function's body that must be on the heap. It includes
   * the calls whose result outlives the frame or, if it is the bytes of a string, may be written.
   */
  public BitSet escaping(Callee callee) {
    return analysed(callee).escaping;
  }

  /** Analyses a function again, to find the way by which each allocation escapes. */
  public EscapePaths paths(Callee callee) {
    analysed(callee);
    EscapePaths paths = new EscapePaths();
    new FunctionFlows(bodies.apply(callee), this::flows, paths);
    return paths;
  }

  private Analysed analysed(Callee callee) {
    Analysed function = functions.computeIfAbsent(callee, Analysed::new);
    if (!function.isComplete()) {
      search.reach(function);
    }
    return function;
  }

  private void reachCallees(Analysed caller) {
    for (Block block : bodies.apply(caller.callee).blocks()) {
      for (Value value : block.values()) {
        Callee callee =
            switch (value) {
              case Value.Call call -> passesPointers(call) ? call.callee : null;
              case Value.Closure closure -> closure.code;
              default -> null;
            };
        if (callee != null && callee.knownSummary() == null) {
          Analysed function = analysed(callee);
          if (!function.isComplete()) {
            function.dependants.add(caller);
          }
        }
      }
    }
  }

  /** Tells whether what the callee does with its arguments can matter. */
  static boolean passesPointers(Value.Call call) {
    for (int i = 0; i < call.operandCount(); i++) {
      Value operand = call.operand(i);
      if (operand.type() == Scalar.POINTER
          && operand.op() != Op.CONSTANT
          && operand.op() != Op.ADDRESS) {
        return true;
      }
    }
    return false;
  }

  private void settle(List<Analysed> component) {
    Deque<Analysed> queue = new ArrayDeque<>(component.reversed());
    component.forEach(member -> member.pending = true);
    while (!queue.isEmpty()) {
      Analysed function = queue.remove();
      function.pending = false;
      FunctionFlows result =
          Passes.call(
              "escape",
              function.callee,
              () -> new FunctionFlows(bodies.apply(function.callee), this::flows, null));
      function.escaping = result.escaping();
      if (!result.flows().equals(function.flows)) {
        function.flows = List.copyOf(result.flows());
        for (Analysed dependant : function.dependants) {
          if (!dependant.pending) {
            dependant.pending = true;
            queue.add(dependant);
          }
        }
      }
    }
  }
}
