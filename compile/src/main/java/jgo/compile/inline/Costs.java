package jgo.compile.inline;

import jgo.compile.ssa.Block;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** How large a body is to the inliner, in roughly one unit for each instruction. */
final class Costs {
  /** More than its size, since little is gained by inlining a body that goes on to make calls. */
  static final int CALL = 20;

  /** The bit of a body's benefits that says that it may return memory which it allocates. */
  static final long ALLOCATES = 1L << Long.SIZE - 1;

  /** Code that rarely runs is laid out of the way, and counts for this much less. */
  private static final int COLD_DISCOUNT = 4;

  /** A copy or a variable costs one unit more for this many bytes. */
  private static final int BYTES_FOR_EACH_UNIT = 64;

  /**
   * Buffers cost stack space only if that saves an allocation, so their size counts only so far.
   */
  private static final int MOST_FOR_MEMORY = 16;

  private static final int WITH_BARRIER = 3;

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

  /**
   * Returns, as bits, the parameters that the body calls, the itabs through which it makes several
   * calls, and whether it {@link #ALLOCATES}.
   */
  static long benefits(Procedure body) {
    long bits = 0;
    long calledOnce = 0;
    for (Block block : body.blocks()) {
      for (Value value : block.values()) {
        if (value.op() == Op.CALL_CLOSURE) {
          bits |= parameterBit(value.operand(0));
        } else if (value.op() == Op.CALL_INDIRECT && value.operand(0).op() == Op.LOAD) {
          long itab = parameterBit(value.operand(0).operand(0));
          bits |= calledOnce & itab;
          calledOnce |= itab;
        } else if (!block.isCold() && allocates(value)) {
          bits |= ALLOCATES;
        }
      }
    }
    boolean returnsPointers =
        body.callee().signature().results().stream().anyMatch(item -> item.type().hasPointers());
    return returnsPointers ? bits : bits & ~ALLOCATES;
  }

  private static boolean allocates(Value value) {
    return value instanceof Value.Allocation memory
        ? memory.purpose != Value.Allocation.Purpose.TEMPORARY
        : value.op() == Op.MAKE_CLOSURE || value.op() == Op.BOX;
  }

  private static int of(Value value) {
    return switch (value.op()) {
      case PARAMETER, CAPTURE, PHI, RESULT, NIL_CHECK, LINKER_MARK, KEEP_ALIVE, ESCAPE -> 0;
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, POINTER_TO_INTEGER, INTEGER_TO_POINTER -> 0;
      case POINTER_ADD, CAPACITY, CURRENT_GOROUTINE -> 0;
      case STORE -> value.operand(1).type() == Scalar.POINTER ? WITH_BARRIER : 1;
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

  private static long parameterBit(Value value) {
    return value instanceof Value.Indexed parameter
            && parameter.op() == Op.PARAMETER
            && parameter.index < Long.SIZE - 1
        ? 1L << parameter.index
        : 0;
  }
}
