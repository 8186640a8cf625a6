package jgo.compile.escape;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;

/** What may live on the stack if it does not escape. */
public final class StackLimits {
  /** The space that a slice of unknown capacity gets in case it fits. */
  public static final int SLICE_BUFFER = 32;

  private static final long LARGEST_VARIABLE = 128 << 10;
  private static final long LARGEST_OBJECT = 64 << 10;

  private StackLimits() {}

  static boolean fits(Value.Allocation allocation, int wordSize) {
    long size = allocation.contents.size();
    if (allocation.contents.alignment() > wordSize) {
      return false;
    }
    if (allocation.op() == Op.MAKE_SLICE) {
      return allocation.operand(1) instanceof Value.Literal capacity
          ? capacity.bits >= 0 && capacity.bits <= LARGEST_OBJECT / Math.max(1, size)
          : size > 0 && size <= SLICE_BUFFER;
    }
    return switch (allocation.purpose) {
      case VARIABLE, TEMPORARY -> size <= LARGEST_VARIABLE;
      case OBJECT, BUFFER -> size <= LARGEST_OBJECT;
    };
  }
}
