package jgo.compile.optimize;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import jgo.compile.analysis.Aliases;
import jgo.compile.analysis.Location;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** What the tests and checks above a block have shown, during a walk down the dominator tree. */
final class Conditions {
  private final Procedure procedure;
  private final Dominators dominators;

  /** For a boolean or an address, the block from which on it is known to be zero, or not to be. */
  private final Int2ObjectOpenHashMap<Block> zero = new Int2ObjectOpenHashMap<>(0);

  private final Int2ObjectOpenHashMap<Block> nonZero = new Int2ObjectOpenHashMap<>(0);

  Conditions(Procedure procedure, Dominators dominators) {
    this.procedure = procedure;
    this.dominators = dominators;
  }

  /** Tells whether a value's definition shows that it is not nil. */
  static boolean isNeverNil(Procedure procedure, Value address) {
    for (Value step = address; step.op() == Op.POINTER_ADD; step = step.operand(0)) {
      if (step instanceof Value.Element) {
        return true;
      }
      if (step.operand(1).op() != Op.CONSTANT) {
        break;
      }
    }
    Value object = Location.objectOf(address);
    return switch (object.op()) {
      case ADDRESS, SLOT_ADDRESS, MAKE_SLICE, BOX, MAKE_CLOSURE -> true;
      case ALLOCATE -> ((Value.Allocation) object).purpose != Value.Allocation.Purpose.BUFFER;
      case CONSTANT -> object == address && !object.isLiteral(0);
      case PARAMETER -> Aliases.isInFrame(procedure, object);
      case CAPTURE ->
          procedure.callee().captures() instanceof Callee.Captures captures
              && captures.byReference().get(((Value.Indexed) object).index);
      default -> false;
    };
  }

  /** Learns from the branch that leads to a block. */
  void enter(Block block) {
    if (block.predecessors().size() != 1) {
      return;
    }
    Block above = block.predecessors().getFirst();
    if (above.terminator().op() != Op.BRANCH) {
      return;
    }
    Value condition = above.terminator().operand(0);
    boolean holds = above.successors().getFirst() == block;
    note(condition, holds, block);
    boolean equality = condition.op() == Op.EQUAL || condition.op() == Op.NOT_EQUAL;
    if (equality && condition.operand(1).isLiteral(0)) {
      note(condition.operand(0), holds == (condition.op() == Op.NOT_EQUAL), block);
    }
  }

  void note(Value value, boolean isNonZero, Block block) {
    Int2ObjectOpenHashMap<Block> facts = isNonZero ? nonZero : zero;
    if (!holds(facts, value, block)) {
      facts.put(value.id(), block);
    }
  }

  boolean isZero(Value value, Block block) {
    return value.isLiteral(0) || holds(zero, value, block);
  }

  boolean isNonZero(Value value, Block block) {
    if (isNeverNil(procedure, value) || holds(nonZero, value, block)) {
      return true;
    }
    if (value.op() == Op.POINTER_ADD) {
      return value.operand(1) instanceof Value.Literal distance
          && distance.bits > 0
          && isNonZero(value.operand(0), block);
    }
    for (int i = 0; value.op() == Op.PHI && i < value.operandCount(); i++) {
      if (!isNeverNil(procedure, value.operand(i))) {
        return false;
      }
    }
    return value.op() == Op.PHI;
  }

  private boolean holds(Int2ObjectOpenHashMap<Block> facts, Value value, Block block) {
    return facts.get(value.id()) instanceof Block from && dominators.dominates(from, block);
  }
}
