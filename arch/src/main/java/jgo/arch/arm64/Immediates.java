package jgo.arch.arm64;

/** The constants that fit in an instruction. A 32-bit instruction ignores their upper half. */
public final class Immediates {
  static final int ADDEND_BITS = 12;
  static final long HALFWORD = 0xffff;

  private Immediates() {}

  /** Tells whether ADD can hold a constant: twelve bits, perhaps shifted by twelve. */
  public static boolean isAddend(long value) {
    return (value & ~0xfffL) == 0 || (value & ~0xfff000L) == 0;
  }

  /** Tells whether AND, ORR and EOR can hold a constant. */
  public static boolean isMask(long value, boolean wide) {
    return mask(value, wide) >= 0;
  }

  static long truncated(long value, boolean wide) {
    return wide ? value : value & 0xffffffffL;
  }

  /** Returns the fields N, immr and imms for a rotated run of ones that repeats, or else -1. */
  static int mask(long value, boolean wide) {
    long bits = wide ? value : value << Integer.SIZE | truncated(value, false);
    if (bits == 0 || bits == -1) {
      return -1;
    }
    int period = Long.SIZE;
    while (period > 2 && Long.rotateLeft(bits, period / 2) == bits) {
      period /= 2;
    }
    int start = Long.numberOfTrailingZeros(bits & ~Long.rotateLeft(bits, 1));
    int ones = Long.numberOfTrailingZeros(~Long.rotateRight(bits, start));
    if (Long.bitCount(bits) != ones * (Long.SIZE / period)) {
      return -1;
    }
    return (period / Long.SIZE) << 12
        | (-start & period - 1) << 6
        | (-2 * period | ones - 1) & 0x3f;
  }

  /** Returns which sixteen bits hold all that are set, or -1. */
  static int halfword(long value) {
    int index = Long.numberOfTrailingZeros(value) % Long.SIZE / Short.SIZE;
    return (value & ~(HALFWORD << index * Short.SIZE)) == 0 ? index : -1;
  }
}
