package jgo.compile.backend.arm;

import static jgo.compile.backend.machine.Binding.update;

import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand.Register;
import jgo.arch.arm.Mnemonic;
import jgo.arch.arm.Registers;
import jgo.arch.arm.Suffixes;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.risc.Operands;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects floating-point arithmetic and conversions. */
record Floats(Operands operands) {
  void select(Value value) {
    boolean wide = value.type() == Scalar.F64;
    boolean fromWide = value.operand(0).type() == Scalar.F64;
    switch (value.op()) {
      case FLOAT_ADD -> binary(value, Mnemonic.ADDD.sized(wide));
      case FLOAT_SUBTRACT -> binary(value, Mnemonic.SUBD.sized(wide));
      case FLOAT_MULTIPLY -> binary(value, Mnemonic.MULD.sized(wide));
      case FLOAT_DIVIDE -> binary(value, Mnemonic.DIVD.sized(wide));
      case FLOAT_MINIMUM, FLOAT_MAXIMUM -> extreme(value, wide);
      case FLOAT_MULTIPLY_ADD ->
          operands.emit(
              Mnemonic.FMULAD.sized(wide),
              operands.register(value.operand(1)),
              operands.register(value.operand(0)),
              resultOver(value, 2));
      case FLOAT_NEGATE -> unary(value, Mnemonic.NEGD.sized(wide));
      case FLOAT_SQUARE_ROOT -> unary(value, Mnemonic.SQRTD.sized(wide));
      case FLOAT_TO_FLOAT -> unary(value, Mnemonic.MOVFD.sized(wide));
      case INTEGER_TO_FLOAT -> unary(value, Mnemonic.MOVWD.sized(wide));
      case UNSIGNED_TO_FLOAT -> unary(value, Suffixes.unsigned(Mnemonic.MOVWD.sized(wide)));
      case FLOAT_TO_INTEGER -> unary(value, Mnemonic.MOVDW.sized(fromWide));
      case FLOAT_TO_UNSIGNED -> unary(value, Suffixes.unsigned(Mnemonic.MOVDW.sized(fromWide)));
      case BIT_CAST -> unary(value, Mnemonic.MOVW);
      default -> throw new IllegalArgumentException(value.op() + " has reached the back end");
    }
  }

  MachineInstruction compare(Value left, Value right) {
    Mnemonic compare = Mnemonic.CMPD.sized(left.type() == Scalar.F64);
    return right.isLiteral(0)
        ? operands.selector.emit(compare, operands.register(left))
        : operands.selector.emit(compare, operands.register(right), operands.register(left));
  }

  /** A sum passes on a NaN. Of two zeros it gives the greater, and with both negated the lesser. */
  private void extreme(Value value, boolean wide) {
    boolean least = value.op() == Op.FLOAT_MINIMUM;
    Binding other = operands.register(value.operand(1));
    Binding result = resultOver(value, 0);
    operands.selector.expand(
        out -> {
          Register second = Registers.FLOAT_TEMPORARY;
          Register first = out.register(result);
          Label done = new Label();
          out.emit(Mnemonic.MOVD, out.register(other), second);
          out.emit(Mnemonic.CMPD.sized(wide), second, first);
          out.emit(
              Suffixes.when(least ? Condition.GT : Condition.MI, Mnemonic.MOVD), second, first);
          out.emit(Suffixes.when(Condition.VS, Mnemonic.ADDD.sized(wide)), second, first);
          out.emit(Condition.NE.branch(), done);
          out.emit(Mnemonic.CMPD.sized(wide), first);
          out.emit(Condition.NE.branch(), done);
          if (least) {
            out.emit(Mnemonic.NEGD.sized(wide), first, first);
            out.emit(Mnemonic.SUBD.sized(wide), second, first);
            out.emit(Mnemonic.NEGD.sized(wide), first, first);
          } else {
            out.emit(Mnemonic.ADDD.sized(wide), second, first);
          }
          out.body().bind(done);
        },
        other,
        result);
  }

  private Binding resultOver(Value value, int operand) {
    return update(
        operands.selector.virtual(value.operand(operand)), operands.selector.virtual(value));
  }

  private void unary(Value value, Opcode instruction) {
    operands.emit(instruction, operands.register(value.operand(0)), operands.result());
  }

  private void binary(Value value, Opcode instruction) {
    operands.emit(
        instruction,
        operands.register(value.operand(1)),
        operands.register(value.operand(0)),
        operands.result());
  }
}
