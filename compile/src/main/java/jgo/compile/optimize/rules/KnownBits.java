package jgo.compile.optimize.rules;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Which bits of an integer can be set, as far as a short look at its definition shows. */
public final class KnownBits {
  private static final int DEPTH = 4;

  private KnownBits() {}

  /** Returns a mask of the bits that may be one. It is also the greatest unsigned value. */
  public static long possible(Value value) {
    return possible(value, DEPTH);
  }

  public static boolean isNonNegative(Value value) {
    return value.type().signExtend(possible(value)) >= 0;
  }

  private static long possible(Value value, int depth) {
    boolean known = depth > 0 || value.op() == Op.CONSTANT;
    return value.type().zeroExtend(known ? unmasked(value, depth - 1) : -1);
  }

  private static long unmasked(Value value, int depth) {
    return switch (value.op()) {
      case CONSTANT -> ((Value.Literal) value).bits;
      case ZERO_EXTEND, TRUNCATE -> possible(value.operand(0), depth);
      case SIGN_EXTEND -> value.operand(0).type().signExtend(possible(value.operand(0), depth));
      case AND -> possible(value.operand(0), depth) & possible(value.operand(1), depth);
      case OR, XOR -> possible(value.operand(0), depth) | possible(value.operand(1), depth);
      case SELECT -> possible(value.operand(1), depth) | possible(value.operand(2), depth);
      case ADD -> sum(possible(value.operand(0), depth), possible(value.operand(1), depth));
      case SHIFT_LEFT, SHIFT_RIGHT_UNSIGNED, SHIFT_RIGHT_SIGNED -> shifted(value, depth);
      case DIVIDE_UNSIGNED -> upTo(possible(value.operand(0), depth));
      case REMAINDER_UNSIGNED -> upTo(possible(value.operand(1), depth));
      case TRAILING_ZEROS, BIT_LENGTH, POPULATION_COUNT -> upTo(value.type().bits());
      case NOT, ATOMIC_COMPARE_AND_SWAP -> 1;
      default -> Algebra.isComparison(value.op()) ? 1 : -1;
    };
  }

  private static long sum(long left, long right) {
    long either = left | right;
    return (left & right) == 0 ? either : (upTo(either) << 1 | 1) & -Long.lowestOneBit(either);
  }

  private static long shifted(Value shift, int depth) {
    Scalar type = shift.type();
    long bits = possible(shift.operand(0), depth);
    if (shift.operand(1) instanceof Value.Literal count) {
      return Folding.evaluate(shift.op(), type, type, type.signExtend(bits), count.bits)
          .orElseThrow();
    }
    return shift.op() == Op.SHIFT_LEFT ? -1 : upTo(bits);
  }

  /** Returns the bits that numbers up to a limit use. */
  private static long upTo(long limit) {
    return limit == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(limit);
  }
}
