package jgo.arch.risc;

import jgo.arch.Opcode;

/** The suffixes by which a load or store also moves its base register. */
public final class Updates {
  /** {@code .P}: the offset is added after the access. */
  public static final int AFTER = 1 << 4;

  /** {@code .W}: the address is written back. */
  public static final int BEFORE = 1 << 5;

  public static final int ANY = AFTER | BEFORE;

  private Updates() {}

  public static Opcode after(Opcode opcode) {
    return new Variant(opcode.name() + ".P", opcode.name(), AFTER, -1);
  }

  public static Opcode before(Opcode opcode) {
    return new Variant(opcode.name() + ".W", opcode.name(), BEFORE, -1);
  }
}
