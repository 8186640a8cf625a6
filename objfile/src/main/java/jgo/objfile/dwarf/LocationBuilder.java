package jgo.objfile.dwarf;

import jgo.objfile.goobj.ByteSink;

/** Builds the expression that tells a debugger where a value is. */
public final class LocationBuilder {
  static final int ADDRESS = 0x03;
  static final int FRAME_ADDRESS = 0x9c;

  private static final int DEREFERENCE = 0x06;
  private static final int SIGNED_CONSTANT = 0x11;
  private static final int FIRST_REGISTER = 0x50;
  private static final int SHORT_REGISTERS = 32;
  private static final int ANY_REGISTER = 0x90;
  private static final int FRAME_OFFSET = 0x91;
  private static final int PIECE = 0x93;
  private static final int IS_VALUE = 0x9f;

  private final ByteSink out = new ByteSink(16);

  /** Takes the number that DWARF gives the register. */
  public LocationBuilder inRegister(int number) {
    if (number < SHORT_REGISTERS) {
      out.putByte(FIRST_REGISTER + number);
    } else {
      out.putByte(ANY_REGISTER).putVarint(number);
    }
    return this;
  }

  /** Takes an offset from where the stack pointer was before the call. */
  public LocationBuilder inFrame(long offset) {
    out.putByte(FRAME_OFFSET).putSignedVarint(offset);
    return this;
  }

  /** Says that the place in the frame holds the value's address. */
  public LocationBuilder dereference() {
    out.putByte(DEREFERENCE);
    return this;
  }

  /** Says that the address of the place in the frame is itself the value. */
  public LocationBuilder asValue() {
    out.putByte(IS_VALUE);
    return this;
  }

  public LocationBuilder constant(long bits) {
    out.putByte(SIGNED_CONSTANT).putSignedVarint(bits);
    return asValue();
  }

  /** Ends the description of some bytes of the value. Bytes with no description are unknown. */
  public LocationBuilder endPiece(long size) {
    out.putByte(PIECE).putVarint(size);
    return this;
  }

  public byte[] build() {
    return out.toArray();
  }
}
