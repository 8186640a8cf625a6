package jgo.compile.backend.risc;

import jgo.arch.Modifier;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.Shifted;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Output;
import org.jspecify.annotations.Nullable;

/** A flexible operand: a constant, or a register that may be shifted or extended on its way in. */
public record Source(Argument argument, @Nullable Modifier modifier, int amount) {
  public Source(Argument argument) {
    this(argument, null, 0);
  }

  /** Tells whether this is more than a plain register, or the zero register. */
  public boolean isFolded() {
    return modifier != null || argument instanceof Argument.Verbatim(Immediate _);
  }

  Operand write(Output out) {
    Operand plain = out.operand(argument);
    return modifier == null ? plain : new Shifted((Register) plain, modifier, amount);
  }
}
