package jgo.arch.arm;

import java.util.Map;
import jgo.arch.Opcode;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Updates;
import jgo.arch.risc.Variant;

/**
 * What may follow a mnemonic after dots. The lowest four bits say how a condition differs from AL.
 */
public final class Suffixes {
  static final int CONDITION = 0xf;
  static final int SETS_FLAGS = 1 << 6;

  /** Subtracts an index, makes a conversion unsigned, or has MOVM go upwards. */
  static final int OTHER_WAY = 1 << 7;

  static final int FLAGS_ONLY = 1 << 8;

  private static final Map<String, Integer> NAMED =
      Map.of(
          "S",
          SETS_FLAGS,
          "U",
          OTHER_WAY,
          "F",
          FLAGS_ONLY,
          "P",
          Updates.AFTER,
          "W",
          Updates.BEFORE,
          "IA",
          OTHER_WAY,
          "IB",
          OTHER_WAY | Updates.AFTER,
          "DA",
          0,
          "DB",
          Updates.AFTER,
          "WP",
          Updates.ANY);

  private Suffixes() {}

  /** Returns an instruction that runs only if a condition holds. */
  public static Opcode when(Condition condition, Opcode opcode) {
    return condition == Condition.AL ? opcode : with(opcode, condition.name());
  }

  public static Opcode settingFlags(Opcode opcode) {
    return with(opcode, "S");
  }

  public static Opcode unsigned(Opcode opcode) {
    return with(opcode, "U");
  }

  static Opcode with(Opcode opcode, String suffix) {
    return new Variant(
        opcode.name() + "." + suffix,
        Variant.baseOf(opcode),
        Variant.suffixesOf(opcode) | bits(suffix),
        -1);
  }

  static Condition conditionOf(Opcode opcode) {
    return Condition.values()[Variant.suffixesOf(opcode) & CONDITION ^ Condition.AL.ordinal()];
  }

  /** Returns the bits of one suffix, or -1 if there is no such suffix. */
  static int bits(String suffix) {
    if (Condition.named(suffix) instanceof Condition condition && condition != Condition.NV) {
      return condition.ordinal() ^ Condition.AL.ordinal();
    } else if (suffix.length() > 1 && suffix.endsWith("W")) {
      return Updates.BEFORE | bits(suffix.substring(0, suffix.length() - 1));
    }
    return NAMED.getOrDefault(suffix, -1);
  }
}
