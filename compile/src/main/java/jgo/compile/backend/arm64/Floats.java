package jgo.compile.backend.arm64;

import jgo.arch.Operand.FloatImmediate;
import jgo.arch.arm64.Mnemonic;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.risc.Operands;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;

/** Selects floating-point arithmetic and conversions. Products fuse with sums, as Go allows. */
record Floats(Operands operands) {
  void select(Value value) {
    Value operand = value.operand(0);
    boolean fromWide = Arm64Machine.wide(operand.type());
    switch (value.op()) {
      case FLOAT_ADD, FLOAT_SUBTRACT -> sum(value);
      case FLOAT_MULTIPLY -> binary(value, Mnemonic.FMULD);
      case FLOAT_DIVIDE -> binary(value, Mnemonic.FDIVD);
      case FLOAT_MINIMUM -> binary(value, Mnemonic.FMIND);
      case FLOAT_MAXIMUM -> binary(value, Mnemonic.FMAXD);
      case FLOAT_MULTIPLY_ADD -> fuse(Mnemonic.FMADDD, value, value.operand(2));
      case FLOAT_NEGATE -> unary(Mnemonic.FNEGD, operand);
      case FLOAT_SQUARE_ROOT -> unary(Mnemonic.FSQRTD, operand);
      case FLOAT_FLOOR -> unary(Mnemonic.FRINTMD, operand);
      case FLOAT_CEILING -> unary(Mnemonic.FRINTPD, operand);
      case FLOAT_TRUNCATE -> unary(Mnemonic.FRINTZD, operand);
      case FLOAT_ROUND -> unary(Mnemonic.FRINTAD, operand);
      case FLOAT_ROUND_TO_EVEN -> unary(Mnemonic.FRINTND, operand);
      case FLOAT_TO_FLOAT -> unary(Mnemonic.FCVTSD, operand);
      case INTEGER_TO_FLOAT -> unary(fromWide ? Mnemonic.SCVTFD : Mnemonic.SCVTFWD, operand);
      case UNSIGNED_TO_FLOAT -> unary(fromWide ? Mnemonic.UCVTFD : Mnemonic.UCVTFWD, operand);
      case FLOAT_TO_INTEGER -> unary(fromWide ? Mnemonic.FCVTZSD : Mnemonic.FCVTZSS, operand);
      case FLOAT_TO_UNSIGNED -> unary(fromWide ? Mnemonic.FCVTZUD : Mnemonic.FCVTZUS, operand);
      case BIT_CAST -> bitCast(value, operand);
      default -> throw new IllegalArgumentException(value.op() + " has reached the back end");
    }
  }

  MachineInstruction compare(Value left, Value right) {
    Argument second =
        right.isLiteral(0)
            ? new Argument.Verbatim(new FloatImmediate(0))
            : operands.register(right);
    return operands.selector.emit(
        Mnemonic.FCMPD.sized(Arm64Machine.wide(left.type())), second, operands.register(left));
  }

  private void sum(Value value) {
    boolean adds = value.op() == Op.FLOAT_ADD;
    if (isFusible(value.operand(1))) {
      fuse(adds ? Mnemonic.FMADDD : Mnemonic.FMSUBD, value.operand(1), value.operand(0));
    } else if (isFusible(value.operand(0))) {
      fuse(adds ? Mnemonic.FMADDD : Mnemonic.FNMSUBD, value.operand(0), value.operand(1));
    } else {
      binary(value, adds ? Mnemonic.FADDD : Mnemonic.FSUBD);
    }
  }

  private static boolean isFusible(Value value) {
    return value.op() == Op.FLOAT_MULTIPLY;
  }

  private void fuse(Mnemonic instruction, Value product, Value addend) {
    operands.emit(
        sized(instruction),
        operands.register(product.operand(1)),
        operands.register(addend),
        operands.register(product.operand(0)),
        operands.result());
  }

  private void bitCast(Value value, Value operand) {
    if (operand.op() == Op.AND
        && operand.operand(0).op() == Op.BIT_CAST
        && operand.operand(1).isLiteral((1L << value.type().bits() - 1) - 1)) {
      unary(Mnemonic.FABSD, operand.operand(0).operand(0));
    } else if (operands.isFoldable(operand)) {
      operands.emit(
          operands.machine.move(value.type()),
          operands.accessed(operand, false),
          operands.result());
    } else {
      unary(Mnemonic.FMOVD, operand);
    }
  }

  private void unary(Mnemonic instruction, Value operand) {
    operands.emit(sized(instruction), operands.register(operand), operands.result());
  }

  private void binary(Value value, Mnemonic instruction) {
    operands.emit(
        sized(instruction),
        operands.register(value.operand(1)),
        operands.register(value.operand(0)),
        operands.result());
  }

  private Mnemonic sized(Mnemonic instruction) {
    return instruction.sized(Arm64Machine.wide(operands.selector.root().type()));
  }
}
