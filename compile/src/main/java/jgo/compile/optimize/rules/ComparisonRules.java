package jgo.compile.optimize.rules;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Rewrites of comparisons with constants and with addresses. */
final class ComparisonRules {
  private ComparisonRules() {}

  static @Nullable Value simplify(Rewriter rewriter, Value value) {
    Value left = value.operand(0);
    Value right = value.operand(1);
    if (value.op() == Op.EQUAL || value.op() == Op.NOT_EQUAL) {
      return equality(rewriter, value.op(), left, right);
    }
    if (!left.type().isInteger() || left.op() != Op.CONSTANT && right.op() != Op.CONSTANT) {
      return null;
    }
    // The order is settled if both ends of the other operand's range give one answer.
    Scalar type = left.type();
    boolean constantRight = right.op() == Op.CONSTANT;
    long constant = ((Value.Literal) (constantRight ? right : left)).bits;
    long most = type.signExtend(KnownBits.possible(constantRight ? left : right));
    if (most < 0 && (value.op() == Op.LESS || value.op() == Op.LESS_OR_EQUAL)) {
      return null;
    }
    boolean atLeast = holds(value.op(), type, 0, constant, constantRight);
    boolean atMost = holds(value.op(), type, most, constant, constantRight);
    return atLeast == atMost ? rewriter.truth(atLeast) : null;
  }

  private static boolean holds(Op op, Scalar type, long x, long y, boolean inOrder) {
    return Folding.evaluate(op, Scalar.I8, type, inOrder ? x : y, inOrder ? y : x).orElseThrow()
        != 0;
  }

  private static @Nullable Value equality(Rewriter rewriter, Op op, Value left, Value right) {
    if (left instanceof Value.Address one) {
      boolean differ =
          right.isLiteral(0)
              || right instanceof Value.Address other
                  && one.global.hasUniqueAddress()
                  && other.global.hasUniqueAddress();
      return differ ? rewriter.truth(op == Op.NOT_EQUAL) : null;
    }
    if (!(right instanceof Value.Literal constant) || !left.type().isInteger()) {
      return null;
    }
    long wanted = left.type().zeroExtend(constant.bits);
    long possible = KnownBits.possible(left);
    if ((wanted & ~possible) != 0) {
      return rewriter.truth(op == Op.NOT_EQUAL);
    }
    if (left.op() == Op.ZERO_EXTEND) {
      Value narrow = left.operand(0);
      return rewriter.make(op, Scalar.I8, narrow, rewriter.literal(narrow.type(), wanted));
    }
    if (left.op() == Op.NOT || Algebra.isComparison(left.op())) {
      return (wanted == 1) == (op == Op.EQUAL) ? left : rewriter.make(Op.NOT, Scalar.I8, left);
    }
    if (wanted == 0
        && left.op() == Op.REMAINDER_SIGNED
        && left.operand(1) instanceof Value.Literal divisor
        && Long.bitCount(divisor.bits) == 1) {
      Value low = rewriter.make(Op.AND, left.operand(0), divisor.bits - 1);
      return rewriter.make(op, Scalar.I8, low, right);
    }
    return null;
  }
}
