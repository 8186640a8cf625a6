package jgo.arch.arm;

/** The constants that fit in an arithmetic instruction: eight bits, rotated by an even count. */
public final class Immediates {
  private Immediates() {}

  public static boolean fits(long value) {
    return encode(value) >= 0;
  }

  /** Returns the twelve bits that stand for the lower half of a value, or -1. */
  static int encode(long value) {
    for (int rotation = 0; rotation < Integer.SIZE; rotation += 2) {
      int bits = Integer.rotateLeft((int) value, rotation);
      if (bits >>> Byte.SIZE == 0) {
        return rotation << 7 | bits;
      }
    }
    return -1;
  }
}
