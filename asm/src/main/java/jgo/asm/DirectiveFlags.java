package jgo.asm;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import jgo.arch.TextFlag;

/** The flags of TEXT and GLOBL, with the values that the Go release's textflag.h gives them. */
record DirectiveFlags(long bits) {
  static final int DUPOK = 2;
  static final int NOSPLIT = 4;
  static final int RODATA = 8;
  static final int NOPTR = 16;
  static final int TLSBSS = 256;

  private static final Map<TextFlag, Integer> TEXT_FLAGS =
      Map.of(
          TextFlag.DUPOK,
          DUPOK,
          TextFlag.NOSPLIT,
          NOSPLIT,
          TextFlag.WRAPPER,
          32,
          TextFlag.NEEDCTXT,
          64,
          TextFlag.NOFRAME,
          512,
          TextFlag.REFLECTMETHOD,
          1024,
          TextFlag.TOPFRAME,
          2048,
          TextFlag.ABIWRAPPER,
          4096);

  /** Reads the optional middle operand of a directive. */
  static DirectiveFlags of(Statement directive) {
    int count = directive.operands().size();
    if (count != 2 && count != 3) {
      throw directive.error("expect two or three operands for " + directive.word());
    } else if (count == 2) {
      return new DirectiveFlags(0);
    }
    TokenCursor tokens = directive.operand(1);
    if (tokens.contains(Token.Kind.NAME)) {
      throw tokens.error("unknown flag (is #include \"textflag.h\" missing?)");
    }
    long bits = new Expressions(tokens).sum();
    tokens.expectEnd();
    return new DirectiveFlags(bits);
  }

  boolean has(int flag) {
    return (bits & flag) != 0;
  }

  Set<TextFlag> ofFunction() {
    Set<TextFlag> flags = EnumSet.of(TextFlag.ASSEMBLY);
    TEXT_FLAGS.forEach(
        (flag, bit) -> {
          if (has(bit)) {
            flags.add(flag);
          }
        });
    return flags;
  }
}
