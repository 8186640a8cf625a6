package jgo.compile.backend.risc;

import static jgo.compile.backend.machine.Argument.immediate;

import jgo.arch.Modifier;
import jgo.arch.Opcode;
import jgo.compile.backend.machine.Binding;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects sums, differences, logic, and the products that those can make. */
public final class Arithmetic {
  private final Operands operands;
  private final Machine machine;

  public Arithmetic(Operands operands) {
    this.operands = operands;
    this.machine = operands.machine;
  }

  /**
   * Selects an addition or a subtraction. A constant that does not fit may fit the opposite one.
   */
  public void sum(Value value, Alu operation) {
    Alu opposite = operation == Alu.ADD ? Alu.SUB : Alu.ADD;
    if (value.operand(1) instanceof Value.Literal literal
        && withConstant(value, opposite, -literal.bits)) {
      return;
    }
    binary(value, operation, operation == Alu.ADD);
  }

  public void and(Value value) {
    for (int i = 0; i < 2; i++) {
      Value cleared = value.operand(i);
      if (cleared.op() == Op.COMPLEMENT
          && operands.isAbsorbable(cleared)
          && !(value.operand(1 - i) instanceof Value.Literal)) {
        apply(Alu.BIC, value.type(), value.operand(1 - i), cleared.operand(0));
        return;
      }
    }
    if (!(value.operand(1) instanceof Value.Literal mask)
        || machine.holds(Alu.AND, value.type().zeroExtend(mask.bits), value.type())
        || !withConstant(value, Alu.BIC, ~value.type().zeroExtend(mask.bits))) {
      binary(value, Alu.AND, true);
    }
  }

  public void binary(Value value, Alu operation, boolean commutes) {
    boolean swapped =
        commutes
            && !operands.isFlexible(value.operand(1), operation)
            && operands.isFlexible(value.operand(0), operation);
    apply(operation, value.type(), value.operand(swapped ? 1 : 0), value.operand(swapped ? 0 : 1));
  }

  public void complement(Value value) {
    Value operand = value.operand(0);
    Source source =
        operand instanceof Value.Literal
            ? new Source(operands.register(operand))
            : operands.source(operand, Alu.MVN);
    operands.emit(machine.opcode(Alu.MVN, value.type()), source, operands.result());
  }

  /** A factor that is one more than a power of two takes only an addition. */
  public void multiply(Value product, Opcode instruction) {
    Binding factor = operands.register(product.operand(0));
    if (isShiftedSum(product)) {
      int shift = Long.numberOfTrailingZeros(Operands.bits(product.operand(1)) - 1);
      operands.emit(
          machine.opcode(Alu.ADD, product.type()),
          new Source(operands.register(product.operand(0)), Modifier.LEFT, shift),
          factor,
          operands.result());
    } else {
      operands.emit(instruction, operands.register(product.operand(1)), factor, operands.result());
    }
  }

  /**
   * Selects a sum or difference that has a product in it, and tells whether the value is one.
   *
   * @param termSecond whether the instruction names the other term between the factors, or after
   */
  public boolean accumulate(Value sum, Opcode instruction, boolean termSecond) {
    for (int i = 1; i >= (sum.op() == Op.ADD ? 0 : 1); i--) {
      Value product = sum.operand(i);
      if (product.op() == Op.MULTIPLY
          && operands.isAbsorbable(product)
          && !isShiftedSum(product)
          && !(sum.operand(1 - i) instanceof Value.Literal)) {
        Binding term = operands.register(sum.operand(1 - i));
        Binding factor = operands.register(product.operand(0));
        operands.emit(
            instruction,
            operands.register(product.operand(1)),
            termSecond ? term : factor,
            termSecond ? factor : term,
            operands.result());
        return true;
      }
    }
    return false;
  }

  private static boolean isShiftedSum(Value product) {
    return product.operand(1) instanceof Value.Literal factor
        && factor.bits > 2
        && Long.bitCount(factor.bits - 1) == 1;
  }

  private boolean withConstant(Value value, Alu operation, long constant) {
    boolean fits = machine.holds(operation, constant, value.type());
    if (fits) {
      operands.emit(
          machine.opcode(operation, value.type()),
          immediate(constant),
          operands.register(value.operand(0)),
          operands.result());
    }
    return fits;
  }

  private void apply(Alu operation, Scalar type, Value left, Value right) {
    operands.emit(
        machine.opcode(operation, type),
        operands.source(right, operation),
        operands.register(left),
        operands.result());
  }
}
