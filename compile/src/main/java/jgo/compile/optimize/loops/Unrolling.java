package jgo.compile.optimize.loops;

import com.google.common.collect.Iterables;
import jgo.compile.analysis.Edges;
import jgo.compile.optimize.rules.Algebra;
import jgo.compile.optimize.rules.Folding;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/**
 * Writes out a loop of a few rounds. Its indexes become constants, so that its checks fold and the
 * small arrays that it walks can live in registers.
 */
public final class Unrolling {
  private static final int MOST_ROUNDS = 8;
  private static final int MOST_VALUES = 128;

  private Unrolling() {}

  /** Returns whether it unrolled any loop. */
  public static boolean run(Procedure procedure) {
    boolean changed = false;
    for (StraightLoop loop : StraightLoop.in(procedure)) {
      int rounds = rounds(loop);
      if (rounds <= MOST_ROUNDS
          && rounds * loop.size() <= MOST_VALUES
          && Iterables.all(loop.round(), StraightLoop::isPlain)) {
        unroll(procedure, loop, rounds);
        changed = true;
      }
    }
    if (changed) {
      procedure.removeUnreachableBlocks();
    }
    return changed;
  }

  /** Returns how often the body runs, or more than is unrolled if that is not known. */
  private static int rounds(StraightLoop loop) {
    Value test = loop.test();
    if (!Algebra.isComparison(test.op())) {
      return MOST_ROUNDS + 1;
    }
    boolean counterFirst = test.operand(1).op() == Op.CONSTANT;
    Value counter = test.operand(counterFirst ? 0 : 1);
    if (loop.step(counter) == 0
        || !(loop.initial(counter) instanceof Value.Literal start)
        || !(test.operand(counterFirst ? 1 : 0) instanceof Value.Literal limit)) {
      return MOST_ROUNDS + 1;
    }
    Scalar type = counter.type();
    int rounds = 0;
    for (; rounds <= MOST_ROUNDS; rounds++) {
      long count = type.signExtend(start.bits + rounds * loop.step(counter));
      long left = counterFirst ? count : limit.bits;
      long right = counterFirst ? limit.bits : count;
      if (Folding.evaluate(test.op(), Scalar.I8, type, left, right).orElseThrow() == 0) {
        break;
      }
    }
    return rounds;
  }

  /** The header stays, for its last run. */
  private static void unroll(Procedure procedure, StraightLoop loop, int rounds) {
    RoundCopier copier = new RoundCopier(procedure, loop);
    for (int round = 0; round < rounds; round++) {
      loop.round().forEach(copier::copy);
      copier.nextRound();
    }
    loop.phis().forEach(phi -> phi.setOperand(loop.entryEdge(), copier.current(phi)));
    Edges.keepOnly(procedure, loop.header(), loop.header().successors().getLast());
  }
}
