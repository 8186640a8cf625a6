package jgo.compile.backend.arm;

import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.Modifier;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.Pseudo;
import jgo.arch.arm.Mnemonic;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.risc.Extensions;
import jgo.compile.backend.risc.Operands;
import jgo.compile.backend.risc.Source;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.SymbolName;

/** Selects wide multiplication, and division. Not every processor divides, so the runtime does. */
record Products(Operands operands, Extensions extensions) {
  /**
   * It takes the divisor in R0 and the dividend in R1, and leaves the quotient and remainder there.
   */
  private static final SymbolName DIVIDE = SymbolName.abi0("runtime.udiv");

  private static final long DIVISION_CLOBBERS = 0b1111;

  void multiplyHigh(Value value) {
    boolean signed = value.op() == Op.MULTIPLY_HIGH_SIGNED;
    Virtual left = extensions.widened(value.operand(0), signed);
    Virtual right = extensions.widened(value.operand(1), signed);
    if (value.type() == Scalar.I32) {
      multiply(
          signed ? Mnemonic.MULL : Mnemonic.MULLU,
          left,
          right,
          operands.selector.virtual(value),
          operands.selector.temporary(Scalar.I32));
    } else {
      Virtual product = operands.compute(Mnemonic.MUL, Scalar.I32, use(right), use(left));
      operands.emit(Mnemonic.SRL, immediate(value.type().bits()), use(product), operands.result());
    }
  }

  void multiplyWide(Value value) {
    Selector selector = operands.selector;
    multiply(
        Mnemonic.MULLU,
        selector.virtual(value.operand(0)),
        selector.virtual(value.operand(1)),
        operands.result(value, 0),
        operands.result(value, 1));
  }

  /** A signed division divides the magnitudes, and then gives the result its sign. */
  void divide(Value value) {
    boolean signed = value.op() == Op.DIVIDE_SIGNED || value.op() == Op.REMAINDER_SIGNED;
    boolean quotient = value.op() == Op.DIVIDE_SIGNED || value.op() == Op.DIVIDE_UNSIGNED;
    Selector selector = operands.selector;
    Virtual dividend = extensions.widened(value.operand(0), signed);
    Virtual divisor = extensions.widened(value.operand(1), signed);
    Virtual magnitude = signed ? selector.temporary(Scalar.I32) : selector.virtual(value);
    selector.expand(
                out -> out.emit(Pseudo.CALL, Memory.at(DIVIDE)),
                use(
                    signed ? negated(divisor, divisor, selector.temporary(Scalar.I32)) : divisor,
                    0),
                use(
                    signed ? negated(dividend, dividend, selector.temporary(Scalar.I32)) : dividend,
                    1),
                define(magnitude, quotient ? 0 : 1))
            .clobbers =
        DIVISION_CLOBBERS;
    if (signed) {
      negated(
          magnitude,
          quotient
              ? operands.compute(Mnemonic.EOR, Scalar.I32, use(divisor), use(dividend))
              : dividend,
          selector.virtual(value));
    }
  }

  /** Defines a result as a value, or its negation if a sign is negative. */
  private Virtual negated(Virtual value, Virtual sign, Virtual result) {
    Virtual flipped = operands.selector.temporary(Scalar.I32);
    operands.emit(
        Mnemonic.EOR,
        new Source(use(sign), Modifier.SIGNED_RIGHT, Integer.SIZE - 1),
        use(value),
        define(flipped));
    operands.emit(
        Mnemonic.SUB,
        new Source(use(sign), Modifier.SIGNED_RIGHT, Integer.SIZE - 1),
        use(flipped),
        define(result));
    return result;
  }

  private void multiply(
      Mnemonic instruction, Virtual left, Virtual right, Virtual high, Virtual low) {
    Binding[] all = {use(right), use(left), define(high), define(low)};
    operands.expand(
        out ->
            out.emit(
                instruction,
                out.register(all[0]),
                out.register(all[1]),
                new RegisterPair(out.register(all[2]), out.register(all[3]))),
        all);
  }
}
