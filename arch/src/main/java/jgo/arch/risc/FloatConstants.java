package jgo.arch.risc;

/** The floating-point constants that ARM instructions can hold. */
public final class FloatConstants {
  private FloatConstants() {}

  /** Returns the sign, three bits of exponent and four of fraction that make a number, or -1. */
  public static int encode(double value) {
    long bits = Double.doubleToRawLongBits(value);
    int exponent = Math.getExponent(value);
    boolean fits = bits << 16 == 0 && exponent >= -3 && exponent <= 4;
    return fits ? (int) (bits >>> 63 << 7 | bits >>> 48 & 0x7f) : -1;
  }
}
