package jgo.compile.inline;

import jgo.compile.ssa.Block;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** How large a body is to the inliner, in roughly one unit for each instruction. */
final class Costs {
  static final int CALL = 12;

  /** Code that rarely runs is laid out of the way, and counts for this much less. */
  private static final int COLD_DISCOUNT = 4;

  /** A copy or a variable costs one unit more for this many bytes. */
  private static final int BYTES_FOR_EACH_UNIT = 64;

  /**
   * Buffers cost stack space only if that saves an allocation, so their size counts only so far.
   */
  private static final int MOST_FOR_MEMORY = 16;

  private Costs() {}

  /** Returns the cost of a body if each call in it costs so much. */
  static int of(Procedure body, int call) {
    int usual = 0;
    int cold = 0;
    for (Block block : body.blocks()) {
      int cost = Math.max(0, block.successors().size() - 1);
      for (Value value : block.values()) {
        cost += value.op().isCall() ? call : of(value);
      }
      usual += block.isCold() ? 0 : cost;
      cold += block.isCold() ? cost : 0;
    }
    return usual + cold / COLD_DISCOUNT;
  }

  /** Returns the parameters that the body calls or hands to a closure, as bits. */
  static long calledParameters(Procedure body) {
    long bits = 0;
    for (Block block : body.blocks()) {
      for (Value value : block.values()) {
        if (value.op() == Op.CALL_CLOSURE
            && value.operand(0) instanceof Value.Indexed parameter
            && parameter.op() == Op.PARAMETER
            && parameter.index < Long.SIZE) {
          bits |= 1L << parameter.index;
        }
      }
    }
    return bits;
  }

  private static int of(Value value) {
    return switch (value.op()) {
      case PARAMETER, CAPTURE, PHI, RESULT, NIL_CHECK, LINKER_MARK, KEEP_ALIVE, ESCAPE -> 0;
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, POINTER_TO_INTEGER, INTEGER_TO_POINTER -> 0;
      case POINTER_ADD, CURRENT_GOROUTINE -> 0;
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, BELOW, BELOW_OR_EQUAL -> 1;
      case ALLOCATE -> 2 + ofBytes(((Value.Allocation) value).contents);
      case MOVE, ZERO -> 2 + ofBytes(((Value.Bulk) value).contents);
      case MAKE_SLICE, BOX -> 3;
      case MAKE_CLOSURE -> 2 + value.operandCount();
      default -> 1;
    };
  }

  private static int ofBytes(MemoryType type) {
    return (int) Math.min(MOST_FOR_MEMORY, type.size() / BYTES_FOR_EACH_UNIT);
  }
}
