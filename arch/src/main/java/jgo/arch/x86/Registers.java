package jgo.arch.x86;

import java.util.List;
import jgo.arch.Operand.Register;

/** The registers that compiled code uses. */
public final class Registers {
  /** The general registers, by number. */
  public static final List<Register> GENERAL =
      named(
          Bank.GENERAL,
          0,
          "AX",
          "CX",
          "DX",
          "BX",
          "SP",
          "BP",
          "SI",
          "DI",
          "R8",
          "R9",
          "R10",
          "R11",
          "R12",
          "R13",
          "R14",
          "R15");

  public static final Register AX = GENERAL.get(0);
  public static final Register CX = GENERAL.get(1);
  public static final Register DX = GENERAL.get(2);
  public static final Register BX = GENERAL.get(3);
  public static final Register SP = GENERAL.get(4);
  public static final Register BP = GENERAL.get(5);
  public static final Register SI = GENERAL.get(6);
  public static final Register DI = GENERAL.get(7);
  public static final Register R8 = GENERAL.get(8);
  public static final Register R9 = GENERAL.get(9);
  public static final Register R10 = GENERAL.get(10);
  public static final Register R11 = GENERAL.get(11);
  public static final Register R12 = GENERAL.get(12);
  public static final Register R13 = GENERAL.get(13);
  public static final Register R14 = GENERAL.get(14);
  public static final Register R15 = GENERAL.get(15);

  /** X0 to X31, by number. Only AVX-512 reaches those past X15. */
  public static final List<Register> XMM = numbered(Bank.XMM, "X", 32);

  public static final Register X0 = XMM.get(0);
  public static final Register X15 = XMM.get(15);

  static final List<Register> SEGMENTS = named(Bank.SEGMENT, 0, "ES", "CS", "SS", "DS", "FS", "GS");
  static final Register FS = SEGMENTS.get(4);
  static final Register GS = SEGMENTS.get(5);

  /** {@code MOVQ (TLS), R} loads g. */
  public static final Register TLS = new Register("TLS", Bank.THREAD, 0);

  private Registers() {}

  static List<Register> named(Bank bank, int first, String... names) {
    Register[] registers = new Register[names.length];
    for (int i = 0; i < names.length; i++) {
      registers[i] = new Register(names[i], bank, first + i);
    }
    return List.of(registers);
  }

  static List<Register> numbered(Bank bank, String prefix, int count) {
    String[] names = new String[count];
    for (int i = 0; i < count; i++) {
      names[i] = prefix + i;
    }
    return named(bank, 0, names);
  }
}
