package jgo.compile.constant;

import org.jspecify.annotations.Nullable;

/** Conversions and arithmetic across classes of constant. Mixed operands take the wider class. */
public final class Constants {
  private Constants() {}

  /** The same number as an integer, or null if it is not one. */
  public static @Nullable IntConstant toInt(Constant value) {
    if (value instanceof IntConstant integer) {
      return integer;
    }
    FloatConstant real = toFloat(value);
    return real == null ? null : real.toInteger();
  }

  /** The same number as a real, or null if it is not one. */
  public static @Nullable FloatConstant toFloat(Constant value) {
    return switch (value) {
      case IntConstant integer -> FloatConstant.of(integer.bigValue());
      case FloatConstant real -> real;
      case ComplexConstant complex -> complex.imaginary().signum() == 0 ? complex.real() : null;
      case BoolConstant _, StringConstant _ -> null;
    };
  }

  /** The same number as a complex one, or null if it is no number. */
  public static @Nullable ComplexConstant toComplex(Constant value) {
    if (value instanceof ComplexConstant complex) {
      return complex;
    }
    FloatConstant real = toFloat(value);
    return real == null ? null : new ComplexConstant(real, FloatConstant.ZERO);
  }

  /** Whether the value is the number zero. */
  public static boolean isZero(Constant value) {
    IntConstant integer = toInt(value);
    return integer != null && integer.signum() == 0;
  }

  /** The sum of numbers, or the concatenation of strings. */
  public static Constant add(Constant left, Constant right) {
    if (left instanceof IntConstant x && right instanceof IntConstant y) {
      return x.add(y);
    }
    if (left instanceof StringConstant x && right instanceof StringConstant y) {
      return x.plus(y);
    }
    return anyComplex(left, right)
        ? toComplex(left).add(toComplex(right))
        : toFloat(left).add(toFloat(right));
  }

  public static Constant negate(Constant value) {
    if (value instanceof ComplexConstant complex) {
      return new ComplexConstant(complex.real().negate(), complex.imaginary().negate());
    }
    return value instanceof IntConstant integer ? integer.negate() : toFloat(value).negate();
  }

  public static Constant multiply(Constant left, Constant right) {
    if (left instanceof IntConstant x && right instanceof IntConstant y) {
      return x.multiply(y);
    }
    return anyComplex(left, right)
        ? toComplex(left).multiply(toComplex(right))
        : toFloat(left).multiply(toFloat(right));
  }

  /** The exact quotient, even of integers. The divisor is not zero. */
  public static Constant divide(Constant left, Constant right) {
    return anyComplex(left, right)
        ? toComplex(left).divide(toComplex(right))
        : toFloat(left).divide(toFloat(right));
  }

  /** Orders numbers and strings. Of booleans and complex numbers it tells only zero or not. */
  public static int compare(Constant left, Constant right) {
    if (left instanceof IntConstant x && right instanceof IntConstant y) {
      return x.compareTo(y);
    }
    if (left instanceof StringConstant x && right instanceof StringConstant y) {
      return x.bytes().compareTo(y.bytes());
    }
    if (left instanceof BoolConstant x && right instanceof BoolConstant y) {
      return Boolean.compare(x.value(), y.value());
    }
    if (anyComplex(left, right)) {
      return toComplex(left).equals(toComplex(right)) ? 0 : 1;
    }
    return toFloat(left).compareTo(toFloat(right));
  }

  private static boolean anyComplex(Constant left, Constant right) {
    return left instanceof ComplexConstant || right instanceof ComplexConstant;
  }
}
