package jgo.compile.constant;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An integer of any size. {@code big} is null exactly when the value fits a {@code long}. */
public final class IntConstant implements Constant, Comparable<IntConstant> {
  public static final IntConstant ZERO = of(0);
  public static final IntConstant ONE = of(1);

  private final long small;
  private final @Nullable BigInteger big;

  private IntConstant(long small, @Nullable BigInteger big) {
    this.small = small;
    this.big = big;
  }

  public static IntConstant of(long value) {
    return new IntConstant(value, null);
  }

  public static IntConstant of(BigInteger value) {
    return new IntConstant(value.longValue(), value.bitLength() < Long.SIZE ? null : value);
  }

  public static IntConstant ofUnsigned(long bits) {
    return bits >= 0 ? of(bits) : of(BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(63));
  }

  public boolean fitsLong() {
    return big == null;
  }

  /** The low 64 bits in two's complement: the machine value of any typed integer constant. */
  public long longValue() {
    return small;
  }

  public BigInteger bigValue() {
    return big != null ? big : BigInteger.valueOf(small);
  }

  public int signum() {
    return big != null ? big.signum() : Long.signum(small);
  }

  /** The bits needed in two's complement, not counting the sign. */
  public int bitLength() {
    return big != null
        ? big.bitLength()
        : Long.SIZE - Long.numberOfLeadingZeros(small < 0 ? ~small : small);
  }

  /** Whether an integer type of this width and signedness holds the value. */
  public boolean fits(int bits, boolean signed) {
    return signed ? bitLength() < bits : signum() >= 0 && bitLength() <= bits;
  }

  public IntConstant add(IntConstant other) {
    return bitLength() < 63 && other.bitLength() < 63
        ? of(small + other.small)
        : of(bigValue().add(other.bigValue()));
  }

  public IntConstant negate() {
    return bitLength() < 63 ? of(-small) : of(bigValue().negate());
  }

  public IntConstant multiply(IntConstant other) {
    return bitLength() + other.bitLength() < 63
        ? of(small * other.small)
        : of(bigValue().multiply(other.bigValue()));
  }

  /** The quotient, truncated towards zero. */
  public IntConstant divide(IntConstant other) {
    return bitLength() < 63 && other.fitsLong()
        ? of(small / other.small)
        : of(bigValue().divide(other.bigValue()));
  }

  public IntConstant remainder(IntConstant other) {
    return fitsLong() && other.fitsLong()
        ? of(small % other.small)
        : of(bigValue().remainder(other.bigValue()));
  }

  public IntConstant and(IntConstant other) {
    return fitsLong() && other.fitsLong()
        ? of(small & other.small)
        : of(bigValue().and(other.bigValue()));
  }

  public IntConstant or(IntConstant other) {
    return fitsLong() && other.fitsLong()
        ? of(small | other.small)
        : of(bigValue().or(other.bigValue()));
  }

  public IntConstant xor(IntConstant other) {
    return fitsLong() && other.fitsLong()
        ? of(small ^ other.small)
        : of(bigValue().xor(other.bigValue()));
  }

  public IntConstant not() {
    return big == null ? of(~small) : of(big.not());
  }

  public IntConstant shiftLeft(int count) {
    return bitLength() + count < 63 ? of(small << count) : of(bigValue().shiftLeft(count));
  }

  public IntConstant shiftRight(int count) {
    return big == null ? of(small >> Math.min(count, 63)) : of(big.shiftRight(count));
  }

  @Override
  public int compareTo(IntConstant other) {
    return fitsLong() && other.fitsLong()
        ? Long.compare(small, other.small)
        : bigValue().compareTo(other.bigValue());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IntConstant that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(small);
  }

  @Override
  public String toString() {
    return big != null ? big.toString() : Long.toString(small);
  }
}
