package jgo.compile.optimize;

import java.util.BitSet;
import jgo.compile.escape.EscapeAnalysis;
import jgo.compile.escape.EscapePaths;
import jgo.compile.escape.EscapeReport;
import jgo.compile.expand.AppendBuffers;
import jgo.compile.expand.BarrierCheck;
import jgo.compile.expand.Placement;
import jgo.compile.inline.Inliner;
import jgo.compile.inline.Refusals;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.FunctionSummary;
import jgo.compile.ssa.InlineSite;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;

/**
 * Takes one package's functions from lowering to what the back end accepts. Only {@link #finish}
 * may be called on other threads than the package's own.
 */
public final class Optimizer {
  private final OptimizerOptions options;
  private final Pipeline pipeline;
  private final Inliner inliner;
  private final EscapeAnalysis escapes;
  private final BarrierCheck barriers = new BarrierCheck();

  public Optimizer(OptimizerOptions options) {
    this.options = options;
    this.pipeline = new Pipeline(options.observer(), options.writeBarriers());
    this.inliner =
        new Inliner(
            options.inline(), body -> pipeline.tidy(body, Stage.BEFORE_ESCAPE), options.observer());
    this.escapes = new EscapeAnalysis(inliner::body);
  }

  /** Returns what callers may know of a function, analysing it and its callees if need be. */
  public FunctionSummary summary(Callee callee) {
    return callee.knownSummary() instanceof FunctionSummary known
        ? known
        : inliner.summarize(callee, escapes.flows(callee));
  }

  /** Hands over, once, the body of a function that is to be emitted, with its memory placed. */
  public Procedure take(Callee callee) {
    BitSet escaping = escapes.escaping(callee);
    EscapePaths paths = options.remarkLevel() > 1 ? escapes.paths(callee) : new EscapePaths();
    Procedure procedure = inliner.release(callee);
    EscapeReport.checkAllowed(procedure, escaping);
    if (options.remarkLevel() > 0 && !callee.has(Callee.Trait.WRAPPER)) {
      remarkOnInlining(callee);
      Remarks remarks = options.remarks();
      if (options.remarkLevel() > 1 && options.inline()) {
        Refusals.describe(procedure, this::summary, remarks::remark);
      }
      EscapeReport.describe(procedure, escaping, paths, remarks::place, remarks::remark);
    }
    barriers.noteClosures(procedure);
    if (options.optimize()) {
      AppendBuffers.insert(procedure, escaping);
    }
    Placement.run(procedure, escaping);
    options.observer().after("place", procedure);
    return procedure;
  }

  /** Runs the remaining passes on a body from {@link #take}. */
  public void finish(Procedure procedure) {
    if (!options.boundsChecks()) {
      for (Block block : procedure.blocks()) {
        block.values().removeIf(value -> value.op() == Op.BOUNDS_CHECK);
      }
    }
    // The runtime depends on small frames and on the barriers that optimization removes.
    pipeline.finish(procedure, options.optimize() || procedure.callee().has(Callee.Trait.RUNTIME));
    barriers.noteBarriers(procedure);
  }

  /** Reports write barriers where directives forbid them. Call it when all bodies are finished. */
  public void checkWriteBarriers() {
    barriers.report();
  }

  private void remarkOnInlining(Callee callee) {
    Remarks remarks = options.remarks();
    boolean detailed = options.remarkLevel() > 1;
    if (inliner.obstacle(callee) instanceof String obstacle) {
      if (detailed && options.inline()) {
        remarks.remark(
            callee.position(), "cannot inline " + callee.displayName() + ": " + obstacle);
      }
    } else {
      String cost = detailed ? " with cost " + summary(callee).inlineCost() : "";
      remarks.remark(callee.position(), "can inline " + callee.displayName() + cost);
    }
    for (InlineSite site : inliner.inlinedIn(callee)) {
      remarks.remark(site.outermostPosition(), "inlining call to " + site.callee.displayName());
    }
  }
}
