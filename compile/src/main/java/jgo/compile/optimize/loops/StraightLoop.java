package jgo.compile.optimize.loops;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import jgo.compile.analysis.Edges;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** A loop of two blocks: a header that goes on while its test holds, and a body. */
record StraightLoop(Block header, Block body) {
  /** Returns the loops of this shape that are worth more code. */
  static List<StraightLoop> in(Procedure procedure) {
    List<StraightLoop> loops = new ArrayList<>(0);
    Callee function = procedure.callee();
    // More values mean a larger frame, for which code without a stack check has no room.
    if (function.has(Callee.Trait.PACKAGE_INIT)
        || function.has(Callee.Trait.RUNTIME)
        || function.has(Callee.Trait.NO_SPLIT)) {
      return loops;
    }
    for (Block header : procedure.blocks()) {
      if (header.predecessors().size() == 2 && header.terminator().op() == Op.BRANCH) {
        StraightLoop loop = new StraightLoop(header, header.successors().getFirst());
        if (loop.body.predecessors().size() == 1
            && loop.body.successors().equals(List.of(header))
            && loop.body.terminator().op() == Op.JUMP
            && !loop.body.isCold()
            && loop.test().block() == header
            && loop.entry().terminator().op() != Op.RECOVERY_FORK) {
          loops.add(loop);
        }
      }
    }
    return loops;
  }

  /** Tells whether a value may be copied, and is cheap: beside a call, little is to be gained. */
  static boolean isPlain(Value value) {
    return switch (value.op()) {
      case LOAD, STORE, NIL_CHECK, BOUNDS_CHECK, RESULT -> true;
      case ADD_WITH_CARRY, SUBTRACT_WITH_BORROW, MULTIPLY_WIDE -> true;
      default -> value.op().effect() == Op.Effect.PURE || value.op().effect() == Op.Effect.GUARDED;
    };
  }

  /** Returns the block before the loop. */
  Block entry() {
    return header.predecessors().get(entryEdge());
  }

  int entryEdge() {
    return header.predecessors().getFirst() == body ? 1 : 0;
  }

  Value test() {
    return header.terminator().operand(0);
  }

  List<Value> phis() {
    return Edges.phis(header);
  }

  /** Returns what one round runs, in order and without the phis. */
  Iterable<Value> round() {
    return Iterables.concat(Iterables.skip(header.values(), phis().size()), body.values());
  }

  int size() {
    return header.values().size() - phis().size() + body.values().size();
  }

  boolean contains(Value value) {
    return value.block() == header || value.block() == body;
  }

  Value initial(Value phi) {
    return phi.operand(entryEdge());
  }

  Value next(Value phi) {
    return phi.operand(1 - entryEdge());
  }

  /** Returns the constant that each round adds to a value, if it is such a phi; else zero. */
  long step(Value value) {
    return value.op() == Op.PHI
            && value.block() == header
            && next(value).op() == Op.ADD
            && next(value).operand(0) == value
            && next(value).operand(1) instanceof Value.Literal step
        ? step.bits
        : 0;
  }
}
