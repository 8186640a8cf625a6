package jgo.compile.optimize.ranges;

import java.util.Objects;
import jgo.compile.analysis.Edges;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;

/** Finds the phis that a loop only ever raises or lowers, which so stay beyond their start. */
final class Counters {
  private static final int MOST_BLOCKS_TO_GUARD = 32;

  private final Facts facts;
  private final Prover prover;
  private final Dominators dominators;

  Counters(Facts facts, Prover prover, Dominators dominators) {
    this.facts = facts;
    this.prover = prover;
    this.dominators = dominators;
  }

  /** Adds the facts on the counters of the block that was just entered. */
  void learn(Block header) {
    int entry = -1;
    for (int edge = 0; edge < header.predecessors().size(); edge++) {
      if (!dominators.dominates(header, header.predecessors().get(edge))) {
        if (entry >= 0) {
          return;
        }
        entry = edge;
      }
    }
    for (Value phi : Edges.phis(header)) {
      if (!phi.type().isInteger()) {
        continue;
      }
      if (moves(phi, entry, true)) {
        facts.add(phi, Facts.Kind.AT_LEAST, phi.operand(entry), 0);
      } else if (moves(phi, entry, false)) {
        facts.add(phi, Facts.Kind.AT_MOST, phi.operand(entry), 0);
      }
    }
  }

  private boolean moves(Value phi, int entry, boolean up) {
    for (int edge = 0; edge < phi.operandCount(); edge++) {
      if (edge != entry && !isStep(phi.operand(edge), phi, up, 2)) {
        return false;
      }
    }
    return true;
  }

  private boolean isStep(Value next, Value counter, boolean up, int depth) {
    if (next == counter) {
      return true;
    }
    if (next.op() == Op.PHI && next.block() != counter.block() && depth > 0) {
      for (int i = 0; i < next.operandCount(); i++) {
        if (!isStep(next.operand(i), counter, up, depth - 1)) {
          return false;
        }
      }
      return true;
    }
    return next.op() == Op.ADD
        && next.operand(0) == counter
        && next.operand(1) instanceof Value.Literal step
        && step.bits > 0 == up
        && isGuarded(counter, step.bits, next.block());
  }

  /** Tells whether a test on the way to a block keeps a step from wrapping around. */
  private boolean isGuarded(Value counter, long step, Block start) {
    Block block = start;
    for (int i = 0; i < MOST_BLOCKS_TO_GUARD && block != counter.block(); i++) {
      Block above = Objects.requireNonNull(dominators.parent(block));
      if (block.predecessors().size() == 1
          && above.terminator().op() == Op.BRANCH
          && guards(
              above.terminator().operand(0), above.successors().get(0) == block, counter, step)) {
        return true;
      }
      block = above;
    }
    return false;
  }

  private boolean guards(Value test, boolean holds, Value counter, long step) {
    if (test.op() != Op.LESS && test.op() != Op.LESS_OR_EQUAL) {
      return false;
    }
    Value lower = test.operand(holds ? 0 : 1);
    Value upper = test.operand(holds ? 1 : 0);
    if ((step > 0 ? lower : upper) != counter) {
      return false;
    }
    long beyond = step - ((test.op() == Op.LESS) == holds ? Long.signum(step) : 0);
    Range limit = prover.range(step > 0 ? upper : lower);
    return limit.plus(new Range(beyond, beyond), counter.type()) != null;
  }
}
