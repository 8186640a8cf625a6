package jgo.link.runtime;

import jgo.objfile.goobj.ByteSink;

/**
 * Encodes a bitmap in the runtime's GC program format. A byte n below 128 is followed by n literal
 * bits; 128 is followed by varints n and c, and repeats the last n bits c times; 0 ends it.
 */
final class GcProgram {
  private static final int REPEAT = 0x80;
  private static final int MAX_LITERAL_BITS = 120;

  private final ByteSink program = new ByteSink();
  private final byte[] literal = new byte[MAX_LITERAL_BITS / 8];
  private int literalBits;
  private long length;

  void append(boolean bit) {
    if (literalBits % 8 == 0) {
      literal[literalBits / 8] = 0;
    }
    if (bit) {
      literal[literalBits / 8] |= (byte) (1 << literalBits % 8);
    }
    length++;
    if (++literalBits == MAX_LITERAL_BITS) {
      flush();
    }
  }

  /** Appends zeros until the bitmap has a length. */
  void padTo(long wanted) {
    if (wanted - length > MAX_LITERAL_BITS) {
      append(false);
      repeat(1, wanted - length);
    }
    while (length < wanted) {
      append(false);
    }
  }

  /** Appends further copies of the last bits. */
  void repeat(long bits, long copies) {
    if (copies > 0) {
      flush();
      program.putByte(REPEAT).putVarint(bits).putVarint(copies);
      length += bits * copies;
    }
  }

  byte[] finish() {
    flush();
    return program.putByte(0).toArray();
  }

  private void flush() {
    if (literalBits > 0) {
      program.putByte(literalBits).put(literal, 0, (literalBits + 7) / 8);
      literalBits = 0;
    }
  }
}
