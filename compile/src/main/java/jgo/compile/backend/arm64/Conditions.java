package jgo.compile.backend.arm64;

import static jgo.compile.backend.machine.Argument.immediate;

import jgo.arch.Operand.Immediate;
import jgo.arch.arm64.Mnemonic;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.risc.Carries;
import jgo.compile.backend.risc.Comparisons;
import jgo.compile.backend.risc.Extensions;
import jgo.compile.backend.risc.Operands;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;

/** Selects what depends on a comparison: branches, conditional selection and booleans. */
record Conditions(Operands operands, Comparisons comparisons) implements Carries.Saver {
  /** A test for zero, or of one bit, needs no flags. */
  void branch(Value written) {
    Value condition = written;
    boolean sense = true;
    while (condition.op() == Op.NOT) {
      condition = condition.operand(0);
      sense = !sense;
    }
    if (condition.op() == Op.ATOMIC_COMPARE_AND_SWAP
        || (comparisons.isRepeated(condition) && !branchDirectly(condition, sense))) {
      comparisons.branch(written);
    } else if (!comparisons.isRepeated(condition)) {
      branchOnBit(condition, 0, sense);
    }
  }

  void select(Value value) {
    Condition condition = comparisons.test(value.operand(0));
    Value ifTrue = value.operand(1);
    Value ifFalse = value.operand(2);
    if (ifTrue.isLiteral(1) && ifFalse.isLiteral(0)) {
      set(condition, operands.result());
    } else if (isIncrement(ifTrue, ifFalse)) {
      choose(Mnemonic.CSINC, condition.negated(), ifFalse, ifFalse);
    } else if (ifTrue.op() == Op.NEGATE && operands.isAbsorbable(ifTrue)) {
      choose(Mnemonic.CSNEG, condition.negated(), ifFalse, ifTrue.operand(0));
    } else {
      choose(Mnemonic.CSEL, condition, ifTrue, ifFalse);
    }
  }

  /** Selects a comparison whose outcome is wanted in a register. */
  void materialize(Value comparison) {
    set(comparisons.compare(comparison), operands.result());
  }

  void not(Value value) {
    Value operand = value.operand(0);
    if (Comparisons.isComparison(operand) && operands.isAbsorbable(operand)) {
      set(comparisons.compare(operand).negated(), operands.result());
    } else {
      operands.emit(Mnemonic.EORW, immediate(1), operands.register(operand), operands.result());
    }
  }

  @Override
  public MachineInstruction set(Condition condition, Binding result) {
    MachineInstruction set =
        operands.emit(Mnemonic.CSETW, new Argument.Verbatim(condition.keyword()), result);
    set.readsFlags = true;
    return set;
  }

  private boolean isIncrement(Value sum, Value start) {
    return sum.op() == Op.ADD
        && sum.operand(0) == start
        && sum.operand(1).isLiteral(1)
        && operands.isAbsorbable(sum);
  }

  private void choose(Mnemonic instruction, Condition condition, Value first, Value second) {
    operands.emit(
                instruction.sized(Arm64Machine.wide(first.type())),
                new Argument.Verbatim(condition.keyword()),
                operands.orZero(first),
                operands.orZero(second),
                operands.result())
            .readsFlags =
        true;
  }

  private boolean branchDirectly(Value comparison, boolean sense) {
    Value left = comparison.operand(0);
    Value right = comparison.operand(1);
    Op op = comparison.op();
    if (op == Op.LESS && right.isLiteral(0)) {
      branchOnBit(left, left.type().bits() - 1, sense);
    } else if (op == Op.LESS_OR_EQUAL && left.isLiteral(0)) {
      branchOnBit(right, right.type().bits() - 1, !sense);
    } else if ((op == Op.EQUAL || op == Op.NOT_EQUAL) && right.isLiteral(0)) {
      return branchOnZero(left, sense == (op == Op.EQUAL));
    } else {
      return false;
    }
    return true;
  }

  private boolean branchOnZero(Value value, boolean ifZero) {
    if (comparisons.isMasked(value)) {
      long mask =
          value.operand(1) instanceof Value.Literal literal
              ? value.type().zeroExtend(literal.bits)
              : 0;
      if (Long.bitCount(mask) == 1) {
        branchOnBit(value.operand(0), Long.numberOfTrailingZeros(mask), !ifZero);
      }
      return Long.bitCount(mask) == 1;
    } else if (value.type().size(Long.BYTES) < Integer.BYTES && !Extensions.isClean(value)) {
      return false;
    }
    Binding tested = operands.register(value);
    boolean wide = Arm64Machine.wide(value.type());
    operands.selector.expand(
        out ->
            Comparisons.writeBranch(
                out,
                (outcome, target) ->
                    out.emit(
                        (outcome == ifZero ? Mnemonic.CBZ : Mnemonic.CBNZ).sized(wide),
                        out.register(tested),
                        target)),
        tested);
    return true;
  }

  private void branchOnBit(Value value, int bit, boolean ifSet) {
    Binding tested = operands.register(value);
    operands.selector.expand(
        out ->
            Comparisons.writeBranch(
                out,
                (outcome, target) ->
                    out.emit(
                        outcome == ifSet ? Mnemonic.TBNZ : Mnemonic.TBZ,
                        new Immediate(bit),
                        out.register(tested),
                        target)),
        tested);
  }
}
