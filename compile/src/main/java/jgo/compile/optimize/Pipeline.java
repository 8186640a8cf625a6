package jgo.compile.optimize;

import java.util.List;
import java.util.function.Predicate;
import jgo.compile.expand.HeapAllocations;
import jgo.compile.expand.SliceOffsets;
import jgo.compile.expand.WriteBarriers;
import jgo.compile.optimize.ranges.RangePass;
import jgo.compile.pairs.PairSplitter;
import jgo.compile.ssa.PassObserver;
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
          new Pass("ranges", RangePass::run),
          // After ranges, which remove the checks between the accesses.
          new Pass("wide accesses", WideAccesses::merge),
          // After ranges, which learn from branches but not from selections.
          new Pass("selections", IfConversion::run),
          new Pass("hoist", Hoisting::run));

  /** These run last, and even under -N. */
  private static final List<Pass> EXPANSIONS =
      List.of(
          // Before allocations become calls, so that new memory is known to hold nil.
          new Pass("barriers", WriteBarriers::insert),
          new Pass("allocations", HeapAllocations::expand),
          new Pass("pairs", PairSplitter::run),
          new Pass("slice offsets", SliceOffsets::expand),
          new Pass("dead code", DeadCode::remove));

  private final PassObserver observer;

  Pipeline(PassObserver observer) {
    this.observer = observer;
  }

  /** Simplifies until little more is to be had. */
  void tidy(Procedure procedure, Stage stage) {
    boolean again = true;
    for (int round = 1; again; round++) {
      again = Simplifier.run(procedure, stage);
      observer.after("simplify", procedure);
      DeadCode.remove(procedure);
      boolean more = round < MOST_ROUNDS;
      if (more && Promotion.run(procedure)) {
        observer.after("promote", procedure);
        again = true;
      }
      if (ControlFlow.clean(procedure)) {
        DeadCode.remove(procedure);
      }
      observer.after("control flow", procedure);
      if (more && JumpThreading.run(procedure)) {
        observer.after("thread jumps", procedure);
        again = true;
      }
      again &= more;
    }
  }

  void finish(Procedure procedure, boolean optimize) {
    tidy(procedure, optimize ? Stage.AFTER_ESCAPE : Stage.LAST);
    if (optimize) {
      run(OPTIMIZATIONS, procedure);
      tidy(procedure, Stage.LAST);
      DeadStores.remove(procedure);
      observer.after("dead stores", procedure);
      Sinking.run(procedure);
      observer.after("sink", procedure);
    }
    run(EXPANSIONS, procedure);
  }

  private void run(List<Pass> passes, Procedure procedure) {
    for (Pass pass : passes) {
      boolean untidy = pass.body.test(procedure);
      observer.after(pass.name, procedure);
      if (untidy) {
        tidy(procedure, Stage.AFTER_ESCAPE);
      }
    }
  }
}
