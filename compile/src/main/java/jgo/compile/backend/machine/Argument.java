package jgo.compile.backend.machine;

import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;

/** An operand of an instruction, before registers and the frame are settled. */
public sealed interface Argument permits Binding, MemoryOperand, Argument.Verbatim {
  /** An operand that is already final. */
  record Verbatim(Operand operand) implements Argument {}

  static Argument immediate(long value) {
    return new Verbatim(new Immediate(value));
  }
}
