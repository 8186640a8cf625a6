package jgo.compile.optimize.ranges;

import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/** The signed values that an integer may have, both ends included. */
record Range(long least, long most) {
  static Range of(Scalar type) {
    long most = type.zeroExtend(-1) >>> 1;
    return new Range(~most, most);
  }

  boolean isNonNegative() {
    return least >= 0;
  }

  boolean fits(Scalar type) {
    return type.signExtend(least) == least && type.signExtend(most) == most;
  }

  Range union(Range other) {
    return new Range(Math.min(least, other.least), Math.max(most, other.most));
  }

  /** Returns the range of a sum, or null if it may wrap around. */
  @Nullable Range plus(Range other, Scalar type) {
    if (overflows(least, other.least) || overflows(most, other.most)) {
      return null;
    }
    Range sum = new Range(least + other.least, most + other.most);
    return sum.fits(type) ? sum : null;
  }

  /** Returns the range of a product, or null if it may be negative or wrap around. */
  @Nullable Range times(Range other, Scalar type) {
    if (least < 0 || other.least < 0 || Math.multiplyHigh(most, other.most) != 0) {
      return null;
    }
    Range product = new Range(least * other.least, most * other.most);
    return product.most >= 0 && product.fits(type) ? product : null;
  }

  /** Returns the range of the negation, or null if it may wrap around. */
  @Nullable Range negated(Scalar type) {
    return least == of(type).least ? null : new Range(-most, -least);
  }

  static boolean overflows(long x, long y) {
    return ((x ^ x + y) & (y ^ x + y)) < 0;
  }
}
