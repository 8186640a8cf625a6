package jgo.arch.relocation;

import jgo.objfile.goobj.Bytes;

/** Fills parts of instructions that are one word long. */
final class Fields {
  private Fields() {}

  /** Replaces a field by the low bits of a value. */
  static void put(byte[] image, int at, long value, int width, int position) {
    long mask = (1L << width) - 1 << position;
    Bytes.put(image, at, Integer.BYTES, Bytes.getInt(image, at) & ~mask | value << position & mask);
  }

  static LinkTarget.Outcome putSigned(byte[] image, int at, long value, int width, int position) {
    put(image, at, value, width, position);
    return value >> width - 1 == value >> Long.SIZE - 1
        ? LinkTarget.Outcome.APPLIED
        : LinkTarget.Outcome.OUT_OF_RANGE;
  }
}
