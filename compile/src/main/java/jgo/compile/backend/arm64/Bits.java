package jgo.compile.backend.arm64;

import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.Operand.Register;
import jgo.arch.arm64.Mnemonic;
import jgo.arch.arm64.Registers;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.risc.Extensions;
import jgo.compile.backend.risc.Operands;
import jgo.compile.backend.select.Shifts;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects shifts, rotations, bit fields and bit counts. */
record Bits(Operands operands, Extensions extensions) {
  void unary(Value value, Mnemonic instruction) {
    operands.emit(
        sized(instruction, value), operands.register(value.operand(0)), operands.result());
  }

  void shiftLeft(Value value) {
    Value operand = value.operand(0);
    int distance = Operands.distance(value, Op.SHIFT_LEFT);
    int length = distance > 0 && operands.isAbsorbable(operand) ? fieldLength(operand) : 0;
    if (length == 0) {
      operands.emit(
          sized(Mnemonic.LSL, value), count(value), operands.register(operand), operands.result());
    } else {
      Mnemonic insert = operand.op() == Op.SIGN_EXTEND ? Mnemonic.SBFIZ : Mnemonic.UBFIZ;
      field(insert, value, operand.operand(0), distance, length);
    }
  }

  void shiftRight(Value value) {
    boolean signed = value.op() == Op.SHIFT_RIGHT_SIGNED;
    int distance = Operands.distance(value, value.op());
    if (distance >= 0 && value.type().bits() < Integer.SIZE) {
      field(
          signed ? Mnemonic.SBFX : Mnemonic.UBFX,
          value,
          value.operand(0),
          distance,
          value.type().bits());
    } else {
      Binding shifted = use(extensions.widened(value.operand(0), signed));
      operands.emit(
          sized(signed ? Mnemonic.ASR : Mnemonic.LSR, value),
          count(value),
          shifted,
          operands.result());
    }
  }

  /** Selects the low bits of a right shift, and tells whether a conjunction is that. */
  boolean extractField(Value and) {
    Value shift = and.operand(0);
    int distance = Operands.distance(shift, Op.SHIFT_RIGHT_UNSIGNED);
    boolean isField = distance >= 0 && fieldLength(and) > 0 && operands.isAbsorbable(shift);
    if (isField) {
      field(Mnemonic.UBFX, and, shift.operand(0), distance, fieldLength(and));
    }
    return isField;
  }

  void rotate(Value value) {
    Virtual filled = extensions.repeated(value.operand(0));
    Value count = Shifts.lowBits(value.operand(1), width(value));
    Argument rightward =
        count instanceof Value.Literal literal
            ? immediate(-literal.bits & width(value) - 1)
            : count.op() == Op.NEGATE
                ? operands.register(count.operand(0))
                : use(operands.compute(Mnemonic.NEGW, Scalar.I32, operands.register(count)));
    operands.emit(sized(Mnemonic.ROR, value), rightward, use(filled), operands.result());
  }

  void trailingZeros(Value value) {
    Virtual reversed =
        operands.compute(
            sized(Mnemonic.RBIT, value), value.type(), operands.register(value.operand(0)));
    operands.emit(sized(Mnemonic.CLZ, value), use(reversed), operands.result());
  }

  void bitLength(Value value) {
    Virtual zeros =
        operands.compute(
            sized(Mnemonic.CLZ, value), value.type(), operands.register(value.operand(0)));
    operands.emit(
        Mnemonic.SUBW,
        use(zeros),
        use(operands.selector.constant(Scalar.I32, width(value))),
        operands.result());
  }

  /** Selects the width less a bit length, and tells whether a difference is that. */
  boolean leadingZeros(Value difference) {
    Value extended = difference.operand(1);
    Value length = extended.op() == Op.ZERO_EXTEND ? extended.operand(0) : extended;
    boolean counts = length.op() == Op.BIT_LENGTH && difference.operand(0).isLiteral(width(length));
    if (counts) {
      operands.emit(
          sized(Mnemonic.CLZ, length), operands.register(length.operand(0)), operands.result());
    }
    return counts;
  }

  /** Only the vector unit counts ones, a byte at a time. */
  void populationCount(Value value) {
    Binding operand = operands.register(value.operand(0));
    Binding result = operands.result();
    operands.expand(
        out -> {
          Register bytes = Registers.vector(Arm64Machine.F31, ".B8");
          out.emit(sized(Mnemonic.FMOVD, value), out.register(operand), Arm64Machine.F31);
          out.emit(Mnemonic.VCNT, bytes, bytes);
          out.emit(Mnemonic.VUADDLV, bytes, Registers.vector(Arm64Machine.F31, ""));
          out.emit(Mnemonic.FMOVS, Arm64Machine.F31, out.register(result));
        },
        operand,
        result);
  }

  private void field(Mnemonic instruction, Value value, Value source, int lowest, int length) {
    Argument kept = immediate(Math.min(length, value.type().bits() - lowest));
    operands.emit(
        sized(instruction, value),
        immediate(lowest),
        operands.register(source),
        kept,
        operands.result());
  }

  /**
   * Returns how many low bits of its first operand a value keeps, if that is all it does; else 0.
   */
  private static int fieldLength(Value value) {
    if (value.op() == Op.ZERO_EXTEND || value.op() == Op.SIGN_EXTEND) {
      return value.operand(0).type().bits();
    }
    return value.op() == Op.AND
            && value.operand(1) instanceof Value.Literal mask
            && mask.bits > 0
            && (mask.bits & mask.bits + 1) == 0
        ? Long.bitCount(mask.bits)
        : 0;
  }

  private Argument count(Value shift) {
    Value count = Shifts.lowBits(shift.operand(1), width(shift));
    return count instanceof Value.Literal literal
        ? immediate(literal.bits & width(shift) - 1)
        : operands.register(count);
  }

  private static int width(Value value) {
    return Math.max(value.type().bits(), Integer.SIZE);
  }

  private static Mnemonic sized(Mnemonic instruction, Value value) {
    return instruction.sized(Arm64Machine.wide(value.type()));
  }
}
