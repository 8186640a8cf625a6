package jgo.arch.x86;

import java.util.Objects;
import jgo.arch.Opcode;
import jgo.arch.Operand.Register;

/** What the compiler uses of AVX2. The assembler's tables are read only once it does. */
public final class Avx {
  public static final Opcode INSERT_HALF = named("VINSERTI128");
  public static final Opcode EXTRACT_HALF = named("VEXTRACTI128");
  public static final Opcode CLEAR_UPPER_HALVES = named("VZEROUPPER");

  private Avx() {}

  /** Returns the counterpart of an SSE instruction. Its name has D for 32 bits, and not L. */
  public static Opcode formOf(Op op) {
    return named("V" + op.name().replaceFirst("L$", "D"));
  }

  /** Returns the register whose lower half is an XMM register. */
  public static Register widened(Register half) {
    return Objects.requireNonNull(X86.ALL.getFirst().register("Y" + half.number()));
  }

  private static Opcode named(String name) {
    return Objects.requireNonNull(Mnemonics.find(name), name);
  }
}
