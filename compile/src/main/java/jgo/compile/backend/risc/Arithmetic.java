package jgo.compile.backend.risc;

import static jgo.compile.backend.machine.Argument.immediate;

import jgo.arch.Modifier;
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

  /** Tells whether a product is one that {@link #multiplyByShifting} makes. */
  public static boolean isShiftedSum(Value product) {
    return product.operand(1) instanceof Value.Literal factor
        && factor.bits > 2
        && Long.bitCount(factor.bits - 1) == 1;
  }

  /** Multiplies by one more than a power of two. */
  public void multiplyByShifting(Value product) {
    int shift = Long.numberOfTrailingZeros(Operands.bits(product.operand(1)) - 1);
    Source shifted = new Source(operands.register(product.operand(0)), Modifier.LEFT, shift);
    operands.emit(
        machine.opcode(Alu.ADD, product.type()),
        shifted,
        operands.register(product.operand(0)),
        operands.result());
  }

  /** Returns which operand of a sum or difference is a product that it can make itself, or -1. */
  public int productIn(Value sum) {
    for (int i = 1; i >= (sum.op() == Op.ADD ? 0 : 1); i--) {
      Value term = sum.operand(i);
      if (term.op() == Op.MULTIPLY
          && operands.isAbsorbable(term)
          && !isShiftedSum(term)
          && !(sum.operand(1 - i) instanceof Value.Literal)) {
        return i;
      }
    }
    return -1;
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
