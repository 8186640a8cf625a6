package jgo.compile.backend.arm;

import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.Modifier;
import jgo.arch.Operand.Shifted;
import jgo.arch.arm.Mnemonic;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.risc.Extensions;
import jgo.compile.backend.risc.Operands;
import jgo.compile.backend.select.Shifts;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects shifts, rotations and bit counts. */
record Bits(Operands operands, Extensions extensions) {
  private static final int COUNT_MASK = Integer.SIZE - 1;

  /** The processor takes a count modulo 256, not 32. */
  void shift(Value value) {
    Op op = value.op();
    int distance = Operands.distance(value, op);
    int width = value.type().bits();
    if (op != Op.SHIFT_LEFT && distance >= 0 && width < Integer.SIZE) {
      operands.emit(
          op == Op.SHIFT_RIGHT_SIGNED ? Mnemonic.BFX : Mnemonic.BFXU,
          immediate(width - distance),
          immediate(distance),
          operands.register(value.operand(0)),
          operands.result());
      return;
    }
    Virtual shifted =
        op == Op.SHIFT_LEFT
            ? operands.selector.virtual(value.operand(0))
            : extensions.widened(value.operand(0), op == Op.SHIFT_RIGHT_SIGNED);
    Value count = Shifts.lowBits(value.operand(1), Integer.SIZE);
    Argument amount =
        count instanceof Value.Literal literal
            ? immediate(literal.bits & COUNT_MASK)
            : use(
                operands.compute(
                    Mnemonic.AND, Scalar.I32, immediate(COUNT_MASK), operands.register(count)));
    operands.emit(
        op == Op.SHIFT_LEFT
            ? Mnemonic.SLL
            : op == Op.SHIFT_RIGHT_SIGNED ? Mnemonic.SRA : Mnemonic.SRL,
        amount,
        use(shifted),
        operands.result());
  }

  void rotate(Value value) {
    Binding rotated = use(extensions.repeated(value.operand(0)));
    Value count = Shifts.lowBits(value.operand(1), Integer.SIZE);
    Argument rightward =
        count instanceof Value.Literal literal
            ? immediate(-literal.bits & COUNT_MASK)
            : use(
                operands.compute(Mnemonic.RSB, Scalar.I32, immediate(0), operands.register(count)));
    Binding result = operands.result();
    operands.expand(
        out ->
            out.emit(
                Mnemonic.MOVW,
                new Shifted(out.register(rotated), Modifier.ROTATE, out.operand(rightward)),
                out.register(result)),
        rotated,
        rightward,
        result);
  }

  void trailingZeros(Value value) {
    Virtual reversed =
        operands.compute(Mnemonic.RBIT, Scalar.I32, operands.register(value.operand(0)));
    operands.emit(Mnemonic.CLZ, use(reversed), operands.result());
  }

  void bitLength(Value value) {
    Virtual zeros = operands.compute(Mnemonic.CLZ, Scalar.I32, operands.register(value.operand(0)));
    operands.emit(Mnemonic.RSB, immediate(Integer.SIZE), use(zeros), operands.result());
  }
}
