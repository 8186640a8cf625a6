package jgo.compile.backend.arm64;

import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.arm64.Mnemonic;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.risc.Extensions;
import jgo.compile.backend.risc.Operands;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects wide multiplication, and division. */
record Products(Operands operands, Extensions extensions) {
  void multiplyHigh(Value value) {
    boolean signed = value.op() == Op.MULTIPLY_HIGH_SIGNED;
    Binding left = use(extensions.widened(value.operand(0), signed));
    Binding right = use(extensions.widened(value.operand(1), signed));
    if (Arm64Machine.wide(value.type())) {
      operands.emit(signed ? Mnemonic.SMULH : Mnemonic.UMULH, right, left, operands.result());
    } else {
      Virtual product =
          operands.compute(signed ? Mnemonic.SMULL : Mnemonic.UMULL, Scalar.I64, right, left);
      operands.emit(Mnemonic.LSR, immediate(value.type().bits()), use(product), operands.result());
    }
  }

  void multiplyWide(Value value) {
    for (int half = 0; half < 2; half++) {
      if (operands.selector.result(value, half) instanceof Virtual wanted) {
        operands.emit(
            half == 0 ? Mnemonic.UMULH : Mnemonic.MUL,
            operands.register(value.operand(1)),
            operands.register(value.operand(0)),
            define(wanted));
      }
    }
  }

  /** The processor does not trap: the least integer divided by -1 wraps, as it does in Go. */
  void divide(Value value) {
    boolean signed = value.op() == Op.DIVIDE_SIGNED || value.op() == Op.REMAINDER_SIGNED;
    Virtual dividend = extensions.widened(value.operand(0), signed);
    Virtual divisor = extensions.widened(value.operand(1), signed);
    Mnemonic divide = sized(signed ? Mnemonic.SDIV : Mnemonic.UDIV, value);
    if (value.op() == Op.DIVIDE_SIGNED || value.op() == Op.DIVIDE_UNSIGNED) {
      operands.emit(divide, use(divisor), use(dividend), operands.result());
    } else {
      Virtual quotient = operands.compute(divide, value.type(), use(divisor), use(dividend));
      operands.emit(
          sized(Mnemonic.MSUB, value),
          use(divisor),
          use(dividend),
          use(quotient),
          operands.result());
    }
  }

  private static Mnemonic sized(Mnemonic instruction, Value value) {
    return instruction.sized(Arm64Machine.wide(value.type()));
  }
}
