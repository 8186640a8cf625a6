package jgo.arch.arm64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import jgo.arch.Operand.Register;
import org.jspecify.annotations.Nullable;

/** The registers of arm64. */
public final class Registers {
  /** The kinds of register, other than vectors with an {@link Arrangement}. */
  enum Bank implements Register.Bank {
    GENERAL,
    STACK,
    FLOAT,
    VECTOR
  }

  static final int COUNT = 32;

  /** R0 to R30, and then ZR. */
  public static final List<Register> GENERAL = numbered(Bank.GENERAL, Registers::generalName);

  public static final List<Register> FLOAT = numbered(Bank.FLOAT, number -> "F" + number);

  /** The assembler's own, for constants and offsets that fit in no instruction. */
  public static final Register TEMPORARY = GENERAL.get(27);

  public static final Register GOROUTINE = GENERAL.get(28);
  public static final Register FRAME_POINTER = GENERAL.get(29);
  public static final Register LINK = GENERAL.get(30);
  public static final Register ZR = GENERAL.get(31);
  public static final Register RSP = new Register("RSP", Bank.STACK, 31);

  /** Only the assembler needs these. */
  private static final class Names {
    static final Map<String, Register> ALL = index();

    private static Map<String, Register> index() {
      List<Register> all = new ArrayList<>(GENERAL);
      all.addAll(FLOAT);
      all.addAll(numbered(Bank.VECTOR, number -> "V" + number));
      for (Arrangement arrangement : Arrangement.values()) {
        all.addAll(numbered(arrangement, number -> "V" + number + "." + arrangement));
      }
      Map<String, Register> names = new HashMap<>(Map.of("RSP", RSP, "LR", LINK));
      all.forEach(register -> names.put(register.name(), register));
      return names;
    }
  }

  private Registers() {}

  /** Returns the vector that a float register is part of, with a suffix for its arrangement. */
  public static Register vector(Register scalar, String suffix) {
    return Names.ALL.get("V" + scalar.number() + suffix);
  }

  static @Nullable Register find(String name) {
    return Names.ALL.get(name);
  }

  /** Two names warn that the register belongs to the runtime, or to the operating system. */
  private static String generalName(int number) {
    return switch (number) {
      case 18 -> "R18_PLATFORM";
      case 28 -> "g";
      case 31 -> "ZR";
      default -> "R" + number;
    };
  }

  private static List<Register> numbered(Register.Bank bank, IntFunction<String> name) {
    List<Register> registers = new ArrayList<>();
    for (int number = 0; number < COUNT; number++) {
      registers.add(new Register(name.apply(number), bank, number));
    }
    return List.copyOf(registers);
  }
}
