package jgo.compile.optimize.rules;

import java.math.BigInteger;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Divides by a constant with a multiplication.
 *
 * <p>Let m be 2^s / d rounded up, and e be m*d - 2^s. Then x*m / 2^s exceeds x/d by less than 1/d
 * as long as x*e is below 2^s, so the two round down alike.
 */
public final class Division {
  private record Reciprocal(BigInteger multiplier, int shift) {
    /** Finds the least shift, from some start, that is exact for dividends of so many bits. */
    static Reciprocal of(long divisor, int bits, int leastShift) {
      BigInteger d = new BigInteger(Long.toUnsignedString(divisor));
      for (int shift = leastShift; ; shift++) {
        BigInteger power = BigInteger.ONE.shiftLeft(shift);
        BigInteger multiplier = power.divide(d).add(BigInteger.ONE);
        if (multiplier.multiply(d).subtract(power).shiftLeft(bits).compareTo(power) <= 0) {
          return new Reciprocal(multiplier, shift);
        }
      }
    }
  }

  private final Rewriter rewriter;

  private Division(Rewriter rewriter) {
    this.rewriter = rewriter;
  }

  /** Returns what replaces a quotient or a remainder, if its divisor is a constant. */
  public static @Nullable Value expand(Rewriter rewriter, Value value) {
    if (!(value.operand(1) instanceof Value.Literal divisor) || divisor.bits == 0) {
      return null;
    }
    Value dividend = value.operand(0);
    Scalar type = value.type();
    Division division = new Division(rewriter);
    Value wide =
        value.op() == Op.DIVIDE_SIGNED || value.op() == Op.REMAINDER_SIGNED
            ? division.signed(dividend, divisor.bits)
            : division.unsigned(
                rewriter.resize(dividend, Scalar.I64), type.zeroExtend(divisor.bits));
    Value quotient = rewriter.resize(wide, type);
    return value.op() == Op.DIVIDE_SIGNED || value.op() == Op.DIVIDE_UNSIGNED
        ? quotient
        : rewriter.make(Op.SUBTRACT, dividend, rewriter.make(Op.MULTIPLY, quotient, divisor));
  }

  private Value unsigned(Value dividend, long divisor) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(KnownBits.possible(dividend));
    if (bits <= Integer.SIZE) {
      Reciprocal small = Reciprocal.of(divisor, bits, bits);
      if (small.multiplier.bitLength() + bits <= Long.SIZE && small.shift < Long.SIZE) {
        Value product = rewriter.make(Op.MULTIPLY, dividend, small.multiplier.longValue());
        return rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, product, small.shift);
      }
    }
    Reciprocal reciprocal = Reciprocal.of(divisor, bits, Long.SIZE);
    boolean fits = reciprocal.multiplier.bitLength() <= Long.SIZE;
    int twos = Long.numberOfTrailingZeros(divisor);
    if (!fits && twos > 0) {
      return unsigned(rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, dividend, twos), divisor >>> twos);
    }
    Value high =
        rewriter.make(Op.MULTIPLY_HIGH_UNSIGNED, dividend, reciprocal.multiplier.longValue());
    if (fits) {
      return rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, high, reciprocal.shift - Long.SIZE);
    }
    // The multiplier's 65th bit adds the dividend once more; halving first avoids the overflow.
    Value half =
        rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, rewriter.make(Op.SUBTRACT, dividend, high), 1);
    Value mean = rewriter.make(Op.ADD, half, high);
    return rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, mean, reciprocal.shift - Long.SIZE - 1);
  }

  private Value signed(Value dividend, long divisor) {
    long magnitude = Math.abs(divisor);
    Value quotient =
        Long.bitCount(magnitude) == 1
            ? signedByPowerOfTwo(dividend, Long.numberOfTrailingZeros(magnitude))
            : signedByOther(dividend, magnitude);
    return divisor < 0 ? rewriter.make(Op.NEGATE, quotient.type(), quotient) : quotient;
  }

  private Value signedByPowerOfTwo(Value dividend, int exponent) {
    int width = dividend.type().bits();
    Value signs =
        exponent == 1 ? dividend : rewriter.make(Op.SHIFT_RIGHT_SIGNED, dividend, width - 1);
    Value bias = rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, signs, width - exponent);
    return rewriter.make(Op.SHIFT_RIGHT_SIGNED, rewriter.make(Op.ADD, dividend, bias), exponent);
  }

  private Value signedByOther(Value dividend, long divisor) {
    int bits = dividend.type().bits() - 1;
    boolean full = dividend.type() == Scalar.I64;
    Value wide = full ? dividend : rewriter.make(Op.SIGN_EXTEND, Scalar.I64, dividend);
    Reciprocal reciprocal = Reciprocal.of(divisor, bits, full ? Long.SIZE : bits);
    long multiplier = reciprocal.multiplier.longValue();
    Value product = rewriter.make(full ? Op.MULTIPLY_HIGH_SIGNED : Op.MULTIPLY, wide, multiplier);
    if (multiplier < 0) {
      product = rewriter.make(Op.ADD, product, wide);
    }
    Value floor = rewriter.make(Op.SHIFT_RIGHT_SIGNED, product, reciprocal.shift % Long.SIZE);
    Value signs = rewriter.make(Op.SHIFT_RIGHT_SIGNED, wide, Long.SIZE - 1);
    return rewriter.make(Op.SUBTRACT, floor, signs);
  }
}
