package jgo.compile.optimize;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jgo.compile.analysis.Joins;
import jgo.compile.expand.HeapAllocations;
import jgo.compile.expand.SliceOffsets;
import jgo.compile.expand.WriteBarriers;
import jgo.compile.optimize.loops.Recurrences;
import jgo.compile.optimize.loops.Unrolling;
import jgo.compile.optimize.loops.Vectorizer;
import jgo.compile.optimize.ranges.RangePass;
import jgo.compile.pairs.PairSplitter;
import jgo.compile.ssa.PassObserver;
import jgo.compile.ssa.Passes;
import jgo.compile.ssa.Procedure;

/** The order of the passes. */
final class Pipeline {
  /** A pass returns whether it left work for the simplifier. */
  private record Pass(String name, Predicate<Procedure> body) {}

  /** Each round of tidying may expose more, but the gain soon dwindles. */
  private static final int MOST_ROUNDS = 4;

  /** These run between two tidyings. */
  private static final List<Pass> OPTIMIZATIONS =
      List.of(
          new Pass("linker marks", LinkerMarks::gather),
          new Pass("phi cycles", PhiCycles::remove),
          new Pass("unroll", Unrolling::run),
          // A loop whose inner loop is gone may be next.
          new Pass("unroll again", Unrolling::run),
          new Pass("ranges", RangePass::run),
          // After ranges, which remove the checks between the accesses.
          new Pass("wide accesses", WideAccesses::merge),
          // After ranges, which learn from branches but not from selections.
          new Pass("selections", IfConversion::run),
          new Pass("hoist", Hoisting::run),
          new Pass("vectorize", Vectorizer::run));

  /** These run last, and even under -N. */
  private static final List<Pass> EXPANSIONS =
      List.of(
          new Pass("allocations", HeapAllocations::expand),
          new Pass("pairs", PairSplitter::run),
          new Pass("slice offsets", SliceOffsets::expand),
          new Pass("dead code", DeadCode::remove));

  private final PassObserver observer;
  private final boolean writeBarriers;

  Pipeline(PassObserver observer, boolean writeBarriers) {
    this.writeBarriers = writeBarriers;
    this.observer = observer;
  }

  /** Simplifies until little more is to be had. */
  void tidy(Procedure procedure, Stage stage) {
    Joins.narrow(procedure);
    boolean again = true;
    for (int round = 1; again; round++) {
      again = run("simplify", body -> Simplifier.run(body, stage), procedure);
      Passes.run("dead code", procedure.callee(), () -> DeadCode.remove(procedure));
      boolean more = round < MOST_ROUNDS;
      again |= more && attempt("promote", Promotion::run, procedure);
      apply("control flow", Pipeline::cleanControlFlow, procedure);
      again |= more && attempt("thread jumps", JumpThreading::run, procedure);
      again &= more;
    }
  }

  void finish(Procedure procedure, boolean optimize) {
    tidy(procedure, optimize ? Stage.AFTER_ESCAPE : Stage.LAST);
    if (optimize) {
      run(OPTIMIZATIONS, procedure);
      tidy(procedure, Stage.LAST);
      // Only now are the loops straight whose branches became selections.
      if (run("recurrences", Recurrences::run, procedure)) {
        tidy(procedure, Stage.LAST);
      }
      apply("dead stores", DeadStores::remove, procedure);
      apply("sink", Sinking::run, procedure);
    }
    if (writeBarriers) {
      // Before allocations become calls, so that new memory is known to hold nil.
      run("barriers", WriteBarriers::insert, procedure);
    }
    run(EXPANSIONS, procedure);
  }

  private void run(List<Pass> passes, Procedure procedure) {
    for (Pass pass : passes) {
      if (run(pass.name, pass.body, procedure)) {
        tidy(procedure, Stage.AFTER_ESCAPE);
      }
    }
  }

  private boolean run(String name, Predicate<Procedure> pass, Procedure procedure) {
    return Passes.call(
        name,
        procedure.callee(),
        () -> {
          boolean result = pass.test(procedure);
          observer.after(name, procedure);
          return result;
        });
  }

  private void apply(String name, Consumer<Procedure> pass, Procedure procedure) {
    Passes.run(
        name,
        procedure.callee(),
        () -> {
          pass.accept(procedure);
          observer.after(name, procedure);
        });
  }

  /** Runs a pass that says whether it changed anything, and is observed only if it did. */
  private boolean attempt(String name, Predicate<Procedure> pass, Procedure procedure) {
    return Passes.call(
        name,
        procedure.callee(),
        () -> {
          boolean changed = pass.test(procedure);
          if (changed) {
            observer.after(name, procedure);
          }
          return changed;
        });
  }

  private static void cleanControlFlow(Procedure procedure) {
    if (ControlFlow.clean(procedure)) {
      DeadCode.remove(procedure);
    }
  }
}
