package jgo.compile.optimize.ranges;

import jgo.compile.optimize.rules.Algebra;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Drops the bounds checks that cannot fail, and settles tests and signs that ranges decide. */
public final class RangePass {
  private final Procedure procedure;
  private final Facts facts;
  private final Prover prover;
  private final Counters counters;
  private boolean changed;

  private RangePass(Procedure procedure, Dominators dominators) {
    this.procedure = procedure;
    this.facts = new Facts(procedure, dominators);
    this.prover = new Prover(facts, dominators);
    this.counters = new Counters(facts, prover, dominators);
  }

  /** Returns whether it left constants to fold. */
  public static boolean run(Procedure procedure) {
    Dominators dominators = new Dominators(procedure);
    RangePass pass = new RangePass(procedure, dominators);
    for (Block block : dominators.preorder()) {
      pass.visit(block);
    }
    return pass.changed;
  }

  private void visit(Block block) {
    facts.enter(block);
    if (block.predecessors().size() > 1) {
      counters.learn(block);
    } else if (!block.predecessors().isEmpty()) {
      Block above = block.predecessors().getFirst();
      if (above.terminator().op() == Op.BRANCH) {
        learn(above.terminator().operand(0), above.successors().getFirst() == block);
      }
    }
    for (Value value : block.takeValues()) {
      if (isNeeded(value)) {
        block.add(value);
      }
    }
    if (block.terminator().op() == Op.BRANCH) {
      settleCondition(block.terminator());
    }
  }

  private boolean isNeeded(Value value) {
    switch (value.op()) {
      case BOUNDS_CHECK -> {
        return mayFail((Value.BoundsCheck) value);
      }
      case MAKE_SLICE -> relate(zero(value.operand(0)), value.operand(0), 0);
      case SELECT -> settleCondition(value);
      case DIVIDE_SIGNED -> dropSigns(value, Op.DIVIDE_UNSIGNED);
      case REMAINDER_SIGNED -> dropSigns(value, Op.REMAINDER_UNSIGNED);
      case CAPACITY -> {
        relate(zero(value), value.operand(1), 0);
        relate(value.operand(1), value.operand(0), 0);
        value.replaceWith(value.operand(0));
        return false;
      }
      case SLICE_OFFSET -> {
        if (prover.range(value.operand(1)).least() > 0) {
          value.replaceWith(value.operand(0));
          changed = true;
          return false;
        }
      }
      default -> {}
    }
    return true;
  }

  private boolean mayFail(Value.BoundsCheck check) {
    Value index = check.operand(0);
    Value limit = check.operand(1);
    long gap = check.kind.allowsEqual() ? 0 : 1;
    // The limit is a length, a capacity, or a bound that has passed its own check.
    relate(zero(limit), limit, 0);
    boolean proven = prover.atMostUnsigned(index, limit, gap);
    // A sum that is no less than its first term has not wrapped around, as in s[i:i+n].
    long step =
        limit.op() == Op.ADD
                && limit.operand(0) == index
                && limit.operand(1) instanceof Value.Literal literal
            ? literal.bits
            : 0;
    if (!proven || step > gap) {
      relate(zero(index), index, 0);
      relate(index, limit, step == (int) step ? Math.max(gap, step) : gap);
    }
    return !proven;
  }

  private void dropSigns(Value division, Op unsigned) {
    if (prover.range(division.operand(0)).isNonNegative()
        && prover.range(division.operand(1)).isNonNegative()) {
      division.reset(unsigned, division.operands());
    }
  }

  private void settleCondition(Value user) {
    Value test = user.operand(0);
    if (!comparesIntegers(test)) {
      return;
    }
    boolean holds = isProven(test, true);
    if (holds || isProven(test, false)) {
      user.setOperand(0, procedure.literal(Scalar.I8, holds ? 1 : 0));
      changed = true;
    }
  }

  private static boolean comparesIntegers(Value test) {
    return Algebra.isComparison(test.op()) && test.operand(0).type().isInteger();
  }

  private boolean isProven(Value test, boolean outcome) {
    Value x = test.operand(outcome ? 0 : 1);
    Value y = test.operand(outcome ? 1 : 0);
    return switch (test.op()) {
      case LESS, LESS_OR_EQUAL -> prover.atMost(x, y, gap(test, outcome));
      case BELOW, BELOW_OR_EQUAL -> prover.atMostUnsigned(x, y, gap(test, outcome));
      default ->
          outcome == (test.op() == Op.NOT_EQUAL)
              && (prover.atMost(x, y, 1) || prover.atMost(y, x, 1));
    };
  }

  /** Returns how far apart an outcome of an ordering test shows its operands to be. */
  private static long gap(Value test, boolean outcome) {
    return (test.op() == Op.LESS || test.op() == Op.BELOW) == outcome ? 1 : 0;
  }

  private void learn(Value test, boolean outcome) {
    if (!comparesIntegers(test)) {
      return;
    }
    Value x = test.operand(outcome ? 0 : 1);
    Value y = test.operand(outcome ? 1 : 0);
    switch (test.op()) {
      case LESS, LESS_OR_EQUAL -> relate(x, y, gap(test, outcome));
      case BELOW, BELOW_OR_EQUAL -> {
        if (prover.range(y).isNonNegative()) {
          relate(zero(x), x, 0);
          relate(x, y, gap(test, outcome));
        } else {
          facts.add(x, Facts.Kind.AT_MOST_UNSIGNED, y, gap(test, outcome));
        }
      }
      default -> {
        if (outcome == (test.op() == Op.EQUAL)) {
          relate(x, y, 0);
          relate(y, x, 0);
        } else if (test.operand(1).op() == Op.CONSTANT) {
          facts.add(test.operand(0), Facts.Kind.DIFFERENT, test.operand(1), 0);
        }
      }
    }
  }

  /** Notes that x + gap is at most y, and the same of what x adds a constant to. */
  private void relate(Value x, Value y, long gap) {
    long offset = prover.exactOffset(x);
    if (offset != 0) {
      facts.add(x.operand(0), Facts.Kind.AT_MOST, y, gap + offset);
      facts.add(y, Facts.Kind.AT_LEAST, x.operand(0), gap + offset);
    }
    facts.add(x, Facts.Kind.AT_MOST, y, gap);
    facts.add(y, Facts.Kind.AT_LEAST, x, gap);
  }

  private Value zero(Value like) {
    return procedure.literal(like.type(), 0);
  }
}
