package jgo.arch.arm;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jgo.arch.Operand.Register;
import org.jspecify.annotations.Nullable;

/** The registers of arm. */
public final class Registers {
  enum Bank implements Register.Bank {
    GENERAL,
    FLOAT,
    COPROCESSOR
  }

  private static final int COUNT = 16;

  public static final List<Register> GENERAL = numbered(Bank.GENERAL, "R");

  /** Each holds a double, or a single in its lower half. */
  public static final List<Register> FLOAT = numbered(Bank.FLOAT, "F");

  public static final Register GOROUTINE = GENERAL.get(10);

  /** The assembler's own, for constants and offsets that fit in no instruction. */
  public static final Register TEMPORARY = GENERAL.get(11);

  public static final Register SP = GENERAL.get(13);
  public static final Register LINK = GENERAL.get(14);
  public static final Register PC = GENERAL.get(15);

  /** The assembler's own, for an integer on its way to or from a float. */
  public static final Register FLOAT_TEMPORARY = FLOAT.get(15);

  private static final Map<String, Register> BY_NAME =
      Maps.uniqueIndex(
          Iterables.concat(GENERAL, FLOAT, numbered(Bank.COPROCESSOR, "C")), Register::name);

  private Registers() {}

  static @Nullable Register find(String name) {
    return BY_NAME.get(name);
  }

  /** R10 goes only by a name that warns of its use. */
  private static List<Register> numbered(Bank bank, String prefix) {
    return IntStream.range(0, COUNT)
        .mapToObj(
            number ->
                new Register(
                    bank == Bank.GENERAL && number == 10 ? "g" : prefix + number, bank, number))
        .toList();
  }
}
