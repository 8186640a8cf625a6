package jgo.arch.x86;

/**
 * One encoding of an instruction, as a line of Intel's opcode tables gives it.
 *
 * @param slots the operands, in Go's order
 * @param features a set of the bits below
 * @param prefix the mandatory prefix (66, F2 or F3), or 0
 * @param opcode with the escape bytes (0F, 0F 38, 0F 3A) that select its map
 * @param extension the constant in the reg field of the ModRM byte, if no operand goes there
 * @param vector what only VEX and EVEX encodings have
 */
record Form(Slot[] slots, int features, int prefix, byte[] opcode, int extension, Vector vector) {
  /** The operand-size prefix selects 16 bits. */
  static final int WORD = 1;

  /** The W bit of the REX, VEX or EVEX prefix is set. */
  static final int WIDE = 1 << 1;

  static final int VEX = 1 << 2;
  static final int EVEX = 1 << 3;
  static final int ZEROING = 1 << 4;
  static final int BROADCAST = 1 << 5;
  static final int ROUNDING = 1 << 6;
  static final int NO_EXCEPTIONS = 1 << 7;

  /** The instruction faults unless its vector registers all differ. */
  static final int DISTINCT_REGISTERS = 1 << 8;

  /** The encoding exists in only one of the processor's modes. */
  static final int ONLY_32 = 1 << 9;

  static final int ONLY_64 = 1 << 10;

  /**
   * The sizes of a vector encoding.
   *
   * @param length 0, 1 or 2 for 128, 256 or 512 bits
   * @param unit what a one-byte displacement is multiplied by
   * @param broadcastUnit the same when one element is broadcast
   */
  record Vector(int length, int unit, int broadcastUnit) {
    static final Vector NONE = new Vector(0, 1, 1);
  }

  boolean has(int feature) {
    return (features & feature) != 0;
  }

  /** Returns how many operands fit, counting from the first, or -1 if their number is wrong. */
  int fit(long[] shapes, int count) {
    if (slots.length != count) {
      return -1;
    }
    int fitting = 0;
    while (fitting < count && (slots[fitting].accepts() & shapes[fitting]) != 0) {
      fitting++;
    }
    return fitting;
  }

  /** Returns the features of the forms that a target lacks. */
  static int missingIn(X86 target) {
    return target.isWide() ? ONLY_32 : ONLY_64;
  }
}
