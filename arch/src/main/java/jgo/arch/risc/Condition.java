package jgo.arch.risc;

import com.google.common.base.Enums;
import jgo.arch.Opcode;
import jgo.arch.Operand.Keyword;
import org.jspecify.annotations.Nullable;

/** A test of ARM's flags. Its ordinal is its number in machine code. */
public enum Condition {
  EQ,
  NE,
  HS,
  LO,
  MI,
  PL,
  VS,
  VC,
  HI,
  LS,
  GE,
  LT,
  GT,
  LE,
  AL,
  NV;

  private static final Condition[] ALL = values();

  private final Keyword keyword = new Keyword(name());
  private final Opcode branch = new Variant("B" + name(), "B" + name(), 0, 0);

  /** Returns the condition with a name in assembly. */
  public static @Nullable Condition named(String name) {
    return switch (name) {
      case "CS" -> HS;
      case "CC" -> LO;
      default -> Enums.getIfPresent(Condition.class, name).orNull();
    };
  }

  public Keyword keyword() {
    return keyword;
  }

  /** Returns the instruction that branches if this holds. */
  public Opcode branch() {
    return branch;
  }

  public Condition negated() {
    return ALL[ordinal() ^ 1];
  }

  /** Returns what holds of two integers that are compared the other way round. */
  public Condition swapped() {
    return switch (this) {
      case HS -> LS;
      case LO -> HI;
      case HI -> LO;
      case LS -> HS;
      case GE -> LE;
      case LT -> GT;
      case GT -> LT;
      case LE -> GE;
      default -> this;
    };
  }
}
