package jgo.compile.constant;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The real number {@code numerator / denominator * 2^exponent}, in lowest terms with both parts odd
 * (or 0/1). It is exact until a part outgrows 4096 bits, and is then rounded to a 512-bit mantissa,
 * so no operation is slow however large the exponent. Make values with {@link #of}.
 */
public record FloatConstant(BigInteger numerator, BigInteger denominator, long exponent)
    implements Constant, Comparable<FloatConstant> {
  public static final FloatConstant ZERO = new FloatConstant(BigInteger.ZERO, BigInteger.ONE, 0);

  private static final int EXACT_BITS = 4096;
  private static final int ROUNDED_BITS = 512;

  public static FloatConstant of(BigInteger numerator, BigInteger denominator, long exponent) {
    if (numerator.signum() == 0) {
      return ZERO;
    }
    int up = numerator.getLowestSetBit();
    int down = denominator.getLowestSetBit();
    BigInteger top = numerator.shiftRight(up);
    BigInteger bottom = denominator.shiftRight(down);
    if (!bottom.equals(BigInteger.ONE)) {
      BigInteger common = top.gcd(bottom).multiply(BigInteger.valueOf(bottom.signum()));
      top = top.divide(common);
      bottom = bottom.divide(common);
    }
    FloatConstant exact = new FloatConstant(top, bottom, exponent + up - down);
    if (exact.magnitude() < Integer.MIN_VALUE) {
      return ZERO;
    }
    return Math.max(top.bitLength(), bottom.bitLength()) <= EXACT_BITS
        ? exact
        : exact.round(ROUNDED_BITS, Long.MIN_VALUE);
  }

  public static FloatConstant of(BigInteger value) {
    return of(value, BigInteger.ONE, 0);
  }

  /** The exact value of a finite double. */
  public static FloatConstant of(double value) {
    int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
    return of(BigInteger.valueOf((long) Math.scalb(value, -exponent)), BigInteger.ONE, exponent);
  }

  /** Ten to the given power. */
  public static FloatConstant powerOfTen(long power) {
    FloatConstant one = of(BigInteger.ONE);
    FloatConstant result = one;
    FloatConstant square = of(BigInteger.TEN);
    for (long rest = Math.abs(power); rest > 0; rest >>= 1) {
      if ((rest & 1) != 0) {
        result = result.multiply(square);
      }
      square = square.multiply(square);
    }
    return power < 0 ? one.divide(result) : result;
  }

  public int signum() {
    return numerator.signum();
  }

  /** The binary logarithm of the absolute value, give or take one. */
  public long magnitude() {
    return exponent + numerator.abs().bitLength() - denominator.bitLength();
  }

  public FloatConstant negate() {
    return new FloatConstant(numerator.negate(), denominator, exponent);
  }

  public FloatConstant add(FloatConstant other) {
    if (signum() == 0 || other.signum() == 0) {
      return signum() == 0 ? other : this;
    }
    if (Math.abs(magnitude() - other.magnitude()) > 2 * EXACT_BITS) {
      return magnitude() > other.magnitude() ? this : other;
    }
    long low = Math.min(exponent, other.exponent);
    BigInteger left = numerator.multiply(other.denominator).shiftLeft((int) (exponent - low));
    BigInteger right =
        other.numerator.multiply(denominator).shiftLeft((int) (other.exponent - low));
    return of(left.add(right), denominator.multiply(other.denominator), low);
  }

  public FloatConstant multiply(FloatConstant other) {
    return of(
        numerator.multiply(other.numerator),
        denominator.multiply(other.denominator),
        exponent + other.exponent);
  }

  public FloatConstant divide(FloatConstant other) {
    return of(
        numerator.multiply(other.denominator),
        denominator.multiply(other.numerator),
        exponent - other.exponent);
  }

  /** The same value as an integer, or null if it has a fraction or is absurdly large. */
  public @Nullable IntConstant toInteger() {
    return denominator.equals(BigInteger.ONE) && exponent >= 0 && exponent <= 16 * EXACT_BITS
        ? IntConstant.of(numerator.shiftLeft((int) exponent))
        : null;
  }

  /** The nearest double, ties to even; infinite on overflow, and never negative zero. */
  public double doubleValue() {
    return round(53, -1074).scaled();
  }

  /** The nearest float, rounded once. */
  public float floatValue() {
    return (float) round(24, -149).scaled();
  }

  private double scaled() {
    return Math.scalb(numerator.doubleValue(), Math.clamp(exponent, -5000, 5000));
  }

  /** Rounds to at most {@code bits} bits, none of which is worth less than 2^lowestBit. */
  private FloatConstant round(int bits, long lowestBit) {
    if (signum() == 0 || magnitude() + 2 < lowestBit) {
      return ZERO;
    }
    int scale = bits + 3 - (numerator.abs().bitLength() - denominator.bitLength());
    BigInteger top = numerator.abs().shiftLeft(Math.max(scale, 0));
    BigInteger[] division = top.divideAndRemainder(denominator.shiftLeft(Math.max(-scale, 0)));
    BigInteger wide = division[0];
    long unit = Math.max(exponent - scale + wide.bitLength() - bits, lowestBit);
    int dropped = (int) (unit - (exponent - scale));
    BigInteger kept = wide.shiftRight(dropped);
    boolean sticky = division[1].signum() != 0 || wide.getLowestSetBit() < dropped - 1;
    if (wide.testBit(dropped - 1) && (sticky || kept.testBit(0))) {
      kept = kept.add(BigInteger.ONE);
    }
    return of(signum() < 0 ? kept.negate() : kept, BigInteger.ONE, unit);
  }

  @Override
  public int compareTo(FloatConstant other) {
    return add(other.negate()).signum();
  }

  /** Six significant digits, as Go's %.6g prints them, or more if that would hide a fraction. */
  @Override
  public String toString() {
    if (signum() == 0) {
      return "0";
    }
    long tens = Math.abs(magnitude()) < 1000 ? 0 : (long) (magnitude() * Math.log10(2));
    BigDecimal value = BigDecimal.valueOf(divide(powerOfTen(tens)).doubleValue());
    String text = format(value.round(new MathContext(6)), tens, 6);
    boolean hidesFraction = tens == 0 && toInteger() == null && text.indexOf('.') < 0;
    return hidesFraction ? format(value, 0, 21) : text;
  }

  private static String format(BigDecimal value, long extraTens, int plainDigits) {
    BigDecimal digits = value.stripTrailingZeros();
    int ownTens = digits.precision() - digits.scale() - 1;
    long tens = ownTens + extraTens;
    if (tens >= -4 && tens < plainDigits) {
      return digits.toPlainString();
    }
    return digits.movePointLeft(ownTens).stripTrailingZeros().toPlainString()
        + String.format(Locale.ROOT, "e%+03d", tens);
  }
}
