package jgo.compile.optimize.rules;

import java.util.OptionalLong;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Works out operations on constants. */
public final class Folding {
  private Folding() {}

  static @Nullable Value fold(Rewriter rewriter, Value value) {
    int count = value.operandCount();
    if (count == 0
        || count > 2
        || !(value.operand(0) instanceof Value.Literal left)
        || !(value.operand(count - 1) instanceof Value.Literal right)) {
      return null;
    }
    OptionalLong bits = evaluate(value.op(), value.type(), left.type(), left.bits, right.bits);
    return bits.isPresent() ? rewriter.literal(value.type(), bits.getAsLong()) : null;
  }

  /**
   * Returns the bits of a result, unless the processor must decide. The operands are sign-extended,
   * {@code from} is the type of the first, and an operation with only one ignores the second.
   */
  public static OptionalLong evaluate(Op op, Scalar type, Scalar from, long x, long y) {
    if (op == Op.BIT_CAST) {
      return OptionalLong.of(x);
    }
    if (op == Op.INTEGER_TO_FLOAT) {
      return type == Scalar.F32 ? ofFloat(type, (float) x) : ofFloat(type, (double) x);
    }
    return from.isFloat()
        ? floats(op, type, toDouble(from, x), toDouble(from, y))
        : integers(op, from, x, y);
  }

  private static OptionalLong integers(Op op, Scalar type, long x, long y) {
    long unsignedX = type.zeroExtend(x);
    long unsignedY = type.zeroExtend(y);
    int count = (int) y & (type == Scalar.I64 ? Long.SIZE - 1 : Integer.SIZE - 1);
    int width = type.bits();
    return switch (op) {
      case ADD -> OptionalLong.of(x + y);
      case SUBTRACT -> OptionalLong.of(x - y);
      case MULTIPLY -> OptionalLong.of(x * y);
      case MULTIPLY_HIGH_SIGNED ->
          OptionalLong.of(type == Scalar.I64 ? Math.multiplyHigh(x, y) : x * y >> width);
      case MULTIPLY_HIGH_UNSIGNED ->
          OptionalLong.of(
              type == Scalar.I64
                  ? Math.unsignedMultiplyHigh(x, y)
                  : unsignedX * unsignedY >>> width);
      case DIVIDE_SIGNED -> y == 0 ? OptionalLong.empty() : OptionalLong.of(x / y);
      case REMAINDER_SIGNED -> y == 0 ? OptionalLong.empty() : OptionalLong.of(x % y);
      case DIVIDE_UNSIGNED ->
          y == 0
              ? OptionalLong.empty()
              : OptionalLong.of(Long.divideUnsigned(unsignedX, unsignedY));
      case REMAINDER_UNSIGNED ->
          y == 0
              ? OptionalLong.empty()
              : OptionalLong.of(Long.remainderUnsigned(unsignedX, unsignedY));
      case NEGATE -> OptionalLong.of(-x);
      case AND -> OptionalLong.of(x & y);
      case OR -> OptionalLong.of(x | y);
      case XOR -> OptionalLong.of(x ^ y);
      case COMPLEMENT -> OptionalLong.of(~x);
      case SHIFT_LEFT -> OptionalLong.of(x << count);
      case SHIFT_RIGHT_SIGNED -> OptionalLong.of(x >> count);
      case SHIFT_RIGHT_UNSIGNED -> OptionalLong.of(unsignedX >>> count);
      case ROTATE_LEFT -> OptionalLong.of(x << (y & width - 1) | unsignedX >>> (-y & width - 1));
      case TRAILING_ZEROS -> OptionalLong.of(Math.min(width, Long.numberOfTrailingZeros(x)));
      case BIT_LENGTH -> OptionalLong.of(Long.SIZE - Long.numberOfLeadingZeros(unsignedX));
      case BYTE_SWAP -> OptionalLong.of(Long.reverseBytes(x) >> Long.SIZE - width);
      case POPULATION_COUNT -> OptionalLong.of(Long.bitCount(unsignedX));
      case EQUAL -> truth(x == y);
      case NOT_EQUAL -> truth(x != y);
      case LESS -> truth(x < y);
      case LESS_OR_EQUAL -> truth(x <= y);
      case BELOW -> truth(Long.compareUnsigned(x, y) < 0);
      case BELOW_OR_EQUAL -> truth(Long.compareUnsigned(x, y) <= 0);
      case NOT -> truth(x == 0);
      case SIGN_EXTEND, TRUNCATE -> OptionalLong.of(x);
      case ZERO_EXTEND -> OptionalLong.of(unsignedX);
      default -> OptionalLong.empty();
    };
  }

  /** Rounding the double result of these operations again gives the right single one. */
  private static OptionalLong floats(Op op, Scalar type, double x, double y) {
    return switch (op) {
      case FLOAT_ADD -> ofFloat(type, x + y);
      case FLOAT_SUBTRACT -> ofFloat(type, x - y);
      case FLOAT_MULTIPLY -> ofFloat(type, x * y);
      case FLOAT_DIVIDE -> ofFloat(type, x / y);
      case FLOAT_NEGATE -> ofFloat(type, -x);
      case FLOAT_UNFUSED -> ofFloat(type, x);
      case FLOAT_SQUARE_ROOT -> ofFloat(type, Math.sqrt(x));
      case FLOAT_TO_FLOAT -> ofFloat(type, x);
      case FLOAT_EQUAL -> truth(x == y);
      case FLOAT_NOT_EQUAL -> truth(x != y);
      case FLOAT_LESS -> truth(x < y);
      case FLOAT_LESS_OR_EQUAL -> truth(x <= y);
      case FLOAT_TO_INTEGER ->
          Math.abs(x) < Math.scalb(1.0, type.bits() - 1)
              ? OptionalLong.of((long) x)
              : OptionalLong.empty();
      default -> OptionalLong.empty();
    };
  }

  static double toDouble(Scalar type, long bits) {
    return type == Scalar.F32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /** The bits of a NaN are the processor's business. */
  static OptionalLong ofFloat(Scalar type, double value) {
    if (Double.isNaN(value)) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        type == Scalar.F32
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  private static OptionalLong truth(boolean holds) {
    return OptionalLong.of(holds ? 1 : 0);
  }
}
