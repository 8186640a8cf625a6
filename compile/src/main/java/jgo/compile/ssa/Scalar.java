package jgo.compile.ssa;

/** The type of an SSA value. Booleans are {@link #I8} holding 0 or 1. */
public enum Scalar {
  I8(1),
  I16(2),
  I32(4),
  I64(8),
  F32(4),
  F64(8),
  /**
   * A pointer that the collector and the stack copier must see. Addresses that they must not see
   * (type words of interfaces, code, not-in-heap objects) are word-sized integers.
   */
  POINTER(0),
  VOID(0);

  private final int size;

  Scalar(int size) {
    this.size = size;
  }

  /** Returns the integer type of a size in bytes. */
  public static Scalar integer(long size) {
    return switch ((int) size) {
      case 1 -> I8;
      case 2 -> I16;
      case 4 -> I32;
      case 8 -> I64;
      default -> throw new IllegalArgumentException("no integer of " + size + " bytes");
    };
  }

  public int size(int wordSize) {
    return this == POINTER ? wordSize : size;
  }

  public boolean isInteger() {
    return ordinal() <= I64.ordinal();
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  /** Returns the width of an integer or float type. */
  public int bits() {
    return size * Byte.SIZE;
  }

  /** Returns the bits as a constant of this type holds them: sign-extended from its width. */
  public long signExtend(long bits) {
    return size == 0 ? bits : bits << (Long.SIZE - bits()) >> (Long.SIZE - bits());
  }

  public long zeroExtend(long bits) {
    return size == 0 ? bits : bits & -1L >>> (Long.SIZE - bits());
  }
}
