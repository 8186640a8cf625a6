package jgo.compile.optimize.rules;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Tries the rules of this package in turn. */
public final class Algebra {
  private final Rewriter rewriter;
  private final Matcher matcher;

  public Algebra(Rewriter rewriter) {
    this.rewriter = rewriter;
    this.matcher = new Matcher(rewriter);
  }

  public static boolean isCommutative(Op op) {
    return switch (op) {
      case ADD, MULTIPLY, AND, OR, XOR, EQUAL, NOT_EQUAL -> true;
      case MULTIPLY_HIGH_SIGNED, MULTIPLY_HIGH_UNSIGNED -> true;
      default -> false;
    };
  }

  public static boolean isComparison(Op op) {
    return op.compareTo(Op.EQUAL) >= 0 && op.compareTo(Op.BELOW_OR_EQUAL) <= 0
        || op.compareTo(Op.FLOAT_EQUAL) >= 0 && op.compareTo(Op.FLOAT_LESS_OR_EQUAL) <= 0;
  }

  /** Returns a simpler value that is equal to one with no effects, if there is one. */
  public @Nullable Value simplify(Value value) {
    if (isCommutative(value.op()) && rank(value.operand(0)) > rank(value.operand(1))) {
      value.setOperands(value.operand(1), value.operand(0));
    }
    Value simpler = Folding.fold(rewriter, value);
    if (simpler == null) {
      simpler = matcher.apply(Identities.of(value.op()), value);
    }
    if (simpler == null) {
      simpler =
          isComparison(value.op())
              ? ComparisonRules.simplify(rewriter, value)
              : BitRules.simplify(rewriter, value);
    }
    return simpler;
  }

  /** Constants go on the right. */
  private static int rank(Value value) {
    return value.op() == Op.CONSTANT ? 2 : value.op() == Op.ADDRESS ? 1 : 0;
  }
}
