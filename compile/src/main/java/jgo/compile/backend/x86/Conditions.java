package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.update;
import static jgo.compile.backend.machine.Binding.use;
import static jgo.compile.backend.machine.Binding.useOrSlot;
import static jgo.compile.ssa.Op.AND;
import static jgo.compile.ssa.Op.ATOMIC_COMPARE_AND_SWAP;
import static jgo.compile.ssa.Op.EQUAL;
import static jgo.compile.ssa.Op.FLOAT_EQUAL;
import static jgo.compile.ssa.Op.FLOAT_NOT_EQUAL;
import static jgo.compile.ssa.Op.NOT;
import static jgo.compile.ssa.Op.NOT_EQUAL;
import static jgo.compile.ssa.Op.SHIFT_LEFT;
import static jgo.compile.ssa.Op.SHIFT_RIGHT_SIGNED;
import static jgo.compile.ssa.Op.SHIFT_RIGHT_UNSIGNED;

import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Register;
import jgo.arch.x86.Condition;
import jgo.arch.x86.Op;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.select.Shifts;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects comparisons, and what depends on them: branches, conditional moves and booleans. */
final class Conditions {
  private static final int EQUAL_PREDICATE = 0;
  private static final int UNEQUAL_PREDICATE = 4;

  private final Selector selector;
  private final Operands operands;
  private final Sizes sizes;
  private final Floats floats;

  /** Whether the comparison in hand is selected only here, so that it may absorb a load. */
  private boolean exclusive;

  Conditions(Selector selector, Operands operands, Floats floats) {
    this.selector = selector;
    this.operands = operands;
    this.sizes = operands.sizes;
    this.floats = floats;
  }

  void branch(Value terminator) {
    Value condition = terminator.operand(0);
    exclusive = selector.usage.hasOneUse(condition);
    int ifTrue = 0;
    while (condition.op() == NOT) {
      condition = condition.operand(0);
      exclusive &= selector.usage.hasOneUse(condition);
      ifTrue = 1 - ifTrue;
    }
    if (isFloatEquality(condition) && isWorthRepeating(condition)) {
      compareFloats(condition);
      branchOnEquality(condition.op() == FLOAT_EQUAL ? ifTrue : 1 - ifTrue);
      return;
    }
    // A swap that ends its block has just left its outcome in the flags.
    boolean swapped =
        condition.op() == ATOMIC_COMPARE_AND_SWAP && selector.beforeRoot(1) == condition;
    Condition tested = swapped ? Condition.EQUAL : test(condition);
    Condition first = ifTrue == 0 ? tested : tested.negated();
    selector.expand(out -> writeBranch(out, first)).readsFlags = true;
  }

  void select(Value value) {
    exclusive = selector.usage.hasOneUse(value.operand(0));
    Condition condition = test(value.operand(0));
    Binding ifTrue = operands.register(value.operand(1));
    Binding result = operands.resultOver(selector.virtual(value.operand(2)));
    result.alternative = ifTrue;
    MachineInstruction move =
        selector.expand(
            out -> {
              Condition moves = result.commuted ? condition.negated() : condition;
              Op op = sizes.pick(value.type(), moves.moveLong(), moves.moveQuad());
              out.emit(op, out.register(ifTrue), out.register(result));
            },
            ifTrue,
            result);
    move.readsFlags = true;
    move.keepsFlags = true;
  }

  /** Selects a comparison whose outcome is wanted in a register. */
  void materialize(Value comparison) {
    if (isFloatEquality(comparison)) {
      materializeEquality(comparison);
      return;
    }
    exclusive = selector.usage.hasOneUse(comparison);
    set(compare(comparison));
  }

  void not(Value value) {
    Value operand = value.operand(0);
    if (isComparison(operand) && operands.isAbsorbable(operand)) {
      exclusive = selector.usage.hasOneUse(value);
      set(compare(operand).negated());
    } else {
      selector.emit(Op.XORL, Argument.immediate(1), operands.resultOver(selector.virtual(operand)));
    }
  }

  /** Defines the root from the flags. */
  void set(Condition condition) {
    MachineInstruction set = selector.emit(condition.set(), operands.result());
    set.readsFlags = true;
    set.keepsFlags = true;
  }

  /** Sets the flags, and returns the condition under which a boolean is true. */
  private Condition test(Value condition) {
    if (condition.op() == NOT) {
      exclusive &= selector.usage.hasOneUse(condition.operand(0));
      return test(condition.operand(0)).negated();
    } else if (isComparison(condition) && isWorthRepeating(condition)) {
      return compare(condition);
    }
    compareWithZero(Scalar.I8, readable(condition));
    return Condition.NOT_EQUAL;
  }

  private boolean isWorthRepeating(Value comparison) {
    return exclusive || comparison.block() == selector.root().block();
  }

  private static boolean isComparison(Value value) {
    return switch (value.op()) {
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, BELOW, BELOW_OR_EQUAL -> true;
      case FLOAT_LESS, FLOAT_LESS_OR_EQUAL -> true;
      default -> false;
    };
  }

  private static boolean isFloatEquality(Value value) {
    return value.op() == FLOAT_EQUAL || value.op() == FLOAT_NOT_EQUAL;
  }

  private Condition compare(Value comparison) {
    Condition condition =
        switch (comparison.op()) {
          case EQUAL -> Condition.EQUAL;
          case NOT_EQUAL -> Condition.NOT_EQUAL;
          case LESS -> Condition.LESS;
          case LESS_OR_EQUAL -> Condition.LESS_OR_EQUAL;
          case BELOW -> Condition.BELOW;
          case BELOW_OR_EQUAL -> Condition.BELOW_OR_EQUAL;
          case FLOAT_LESS -> Condition.ABOVE;
          default -> Condition.ABOVE_OR_EQUAL;
        };
    Value left = comparison.operand(0);
    Value right = comparison.operand(1);
    if (left.type().isFloat()) {
      compareFloats(comparison);
      return condition;
    }
    if (left instanceof Value.Literal && !(right instanceof Value.Literal)) {
      left = right;
      right = comparison.operand(0);
      condition = condition.swapped();
    }
    boolean isEquality = comparison.op() == EQUAL || comparison.op() == NOT_EQUAL;
    if (isEquality && right.isLiteral(0) && left.op() == AND && operands.isAbsorbable(left)) {
      Condition someSet = testBits(left);
      return condition == Condition.EQUAL ? someSet.negated() : someSet;
    }
    remember(compareIntegers(left, right), comparison);
    return condition;
  }

  private MachineInstruction compareIntegers(Value left, Value right) {
    Op op = sizes.exact(Op.CMPB, left.type());
    if (right.isLiteral(0)) {
      return compareWithZero(left.type(), readable(left));
    } else if (Operands.isImmediate(right)) {
      return selector.emit(op, readable(left), Argument.immediate(Operands.bits(right)));
    } else if (exclusive && operands.isFoldable(left)) {
      return selector.emit(op, readable(left), operands.register(right));
    }
    return selector.emit(op, operands.register(left), readable(right));
  }

  private MachineInstruction compareWithZero(Scalar type, Argument value) {
    MachineInstruction test =
        selector.expand(out -> writeZeroTest(out, sizes, type, out.operand(value)), value);
    test.access = value instanceof MemoryOperand memory ? memory : null;
    return test;
  }

  static void writeZeroTest(Output out, Sizes sizes, Scalar type, Operand value) {
    if (value instanceof Register) {
      out.emit(sizes.exact(Op.TESTB, type), value, value);
    } else {
      out.emit(sizes.exact(Op.CMPB, type), value, new Immediate(0));
    }
  }

  /** Returns the condition under which a conjunction is not zero. */
  private Condition testBits(Value and) {
    Scalar type = and.type();
    for (int i = 0; i < 2 && type.size(sizes.word()) >= Integer.BYTES; i++) {
      Value shift = and.operand(i);
      Value other = and.operand(1 - i);
      if (shift.op() == SHIFT_LEFT && shift.operand(0).isLiteral(1)) {
        return testBit(other, shift.operand(1));
      } else if (other.isLiteral(1)
          && (shift.op() == SHIFT_RIGHT_UNSIGNED || shift.op() == SHIFT_RIGHT_SIGNED)) {
        return testBit(shift.operand(0), shift.operand(1));
      }
    }
    int masked = and.operand(0) instanceof Value.Literal ? 1 : 0;
    Value mask = and.operand(1 - masked);
    Argument bits = readable(and.operand(masked));
    if (!(mask instanceof Value.Literal literal)) {
      selector.emit(sizes.exact(Op.TESTB, type), operands.register(mask), bits);
    } else if (literal.bits >>> Byte.SIZE == 0) {
      selector.emit(Op.TESTB, Argument.immediate((byte) literal.bits), bits);
    } else if (Operands.isImmediate(mask)) {
      selector.emit(sizes.exact(Op.TESTB, type), Argument.immediate(literal.bits), bits);
    } else if (Long.bitCount(literal.bits) == 1) {
      selector.emit(Op.BTQ, Argument.immediate(Long.numberOfTrailingZeros(literal.bits)), bits);
      return Condition.BELOW;
    } else {
      selector.emit(Op.TESTQ, operands.register(mask), bits);
    }
    return Condition.NOT_EQUAL;
  }

  private Condition testBit(Value bits, Value number) {
    int width = bits.type().bits();
    Argument which =
        number instanceof Value.Literal literal
            ? Argument.immediate(literal.bits & width - 1)
            : operands.register(Shifts.lowBits(number, width));
    selector.emit(sizes.pick(bits.type(), Op.BTL, Op.BTQ), which, operands.register(bits));
    return Condition.BELOW;
  }

  /** Compares the second operand with the first, so that "above" is false for a NaN. */
  private void compareFloats(Value comparison) {
    int first =
        isFloatEquality(comparison) && comparison.operand(1) instanceof Value.Literal ? 1 : 0;
    Value left = comparison.operand(first);
    Argument source = left instanceof Value.Literal ? floats.source(left) : readable(left);
    Op op = sizes.pick(left.type(), Op.UCOMISS, Op.UCOMISD);
    remember(
        selector.emit(op, source, operands.register(comparison.operand(1 - first))), comparison);
  }

  private void materializeEquality(Value comparison) {
    Scalar type = comparison.operand(0).type();
    int predicate = comparison.op() == FLOAT_EQUAL ? EQUAL_PREDICATE : UNEQUAL_PREDICATE;
    Virtual mask = selector.temporary(type);
    Virtual bits = selector.temporary(Scalar.I32);
    selector.emit(
        sizes.pick(type, Op.CMPSS, Op.CMPSD),
        operands.register(comparison.operand(1)),
        update(selector.virtual(comparison.operand(0)), mask),
        Argument.immediate(predicate));
    selector.emit(Op.MOVL, use(mask), define(bits));
    selector.emit(Op.ANDL, Argument.immediate(1), operands.resultOver(bits));
  }

  private Argument readable(Value value) {
    return exclusive ? operands.readable(value) : useOrSlot(selector.virtual(value));
  }

  private static void remember(MachineInstruction instruction, Value comparison) {
    instruction.onlySetsFlags = true;
    instruction.flagsHold = comparison;
  }

  private void branchOnEquality(int ifEqual) {
    selector.expand(
                out -> {
                  out.emit(Op.JNE, out.successor(1 - ifEqual));
                  writeBranch(out, ifEqual == 0 ? Condition.NO_PARITY : Condition.PARITY);
                })
            .readsFlags =
        true;
  }

  private static void writeBranch(Output out, Condition first) {
    // Where neither comes next, the conditional jump serves the likelier one.
    if (out.fallsInto(0) || (!out.fallsInto(1) && out.isLikelier(1))) {
      out.emit(first.negated().jump(), out.successor(1));
      out.jumpTo(0);
    } else {
      out.emit(first.jump(), out.successor(0));
      out.jumpTo(1);
    }
  }
}
