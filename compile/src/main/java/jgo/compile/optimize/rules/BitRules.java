package jgo.compile.optimize.rules;

import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Rewrites of masks, shifts and conversions that depend on widths or on known bits. */
final class BitRules {
  private BitRules() {}

  static @Nullable Value simplify(Rewriter rewriter, Value value) {
    return switch (value.op()) {
      case AND -> mask(rewriter, value);
      case OR, XOR, ADD -> rotation(rewriter, value);
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED, ROTATE_LEFT ->
          shift(rewriter, value);
      case MULTIPLY, DIVIDE_UNSIGNED, REMAINDER_UNSIGNED -> byPowerOfTwo(rewriter, value);
      case DIVIDE_SIGNED, REMAINDER_SIGNED -> withoutSigns(rewriter, value);
      case FLOAT_DIVIDE -> byReciprocal(rewriter, value);
      case TRUNCATE -> truncation(rewriter, value);
      case SIGN_EXTEND, ZERO_EXTEND -> extension(rewriter, value);
      case BIT_CAST -> value.operand(0).op() == Op.BIT_CAST ? value.operand(0).operand(0) : null;
      case FLOAT_TO_FLOAT -> singleRoot(rewriter, value);
      case SELECT -> selection(rewriter, value);
      default -> null;
    };
  }

  private static @Nullable Value mask(Rewriter rewriter, Value value) {
    if (!(value.operand(1) instanceof Value.Literal mask)) {
      return null;
    }
    long possible = KnownBits.possible(value.operand(0));
    if ((possible & mask.bits) == 0) {
      return rewriter.literal(value.type(), 0);
    }
    return (possible & ~mask.bits) == 0 ? value.operand(0) : null;
  }

  private static @Nullable Value rotation(Rewriter rewriter, Value value) {
    boolean leftFirst = value.operand(0).op() == Op.SHIFT_LEFT;
    Value left = value.operand(leftFirst ? 0 : 1);
    Value right = value.operand(leftFirst ? 1 : 0);
    boolean rotates =
        left.op() == Op.SHIFT_LEFT
            && right.op() == Op.SHIFT_RIGHT_UNSIGNED
            && left.operand(0) == right.operand(0)
            && left.operand(1) instanceof Value.Literal up
            && right.operand(1) instanceof Value.Literal down
            && up.bits + down.bits == value.type().bits();
    return rotates ? rewriter.make(Op.ROTATE_LEFT, left.operand(0), left.operand(1)) : null;
  }

  private static @Nullable Value shift(Rewriter rewriter, Value value) {
    Op op = value.op();
    Scalar type = value.type();
    Value shifted = value.operand(0);
    Value count = value.operand(1);
    int counted = (op == Op.ROTATE_LEFT ? type.bits() : Math.max(type.bits(), Integer.SIZE)) - 1;
    if (count.op() == Op.AND
        && count.operand(1) instanceof Value.Literal mask
        && (mask.bits & counted) == counted) {
      return rewriter.make(op, shifted, count.operand(0));
    }
    if (op == Op.SHIFT_RIGHT_SIGNED && KnownBits.isNonNegative(shifted)) {
      return rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, shifted, count);
    }
    if (!(count instanceof Value.Literal literal)) {
      return null;
    }
    long distance = literal.bits & counted;
    if (distance == 0) {
      return shifted;
    }
    if (distance != literal.bits || count.type() != type) {
      return rewriter.make(op, shifted, distance);
    }
    if (KnownBits.possible(value) == 0) {
      return rewriter.literal(type, 0);
    }
    if (op == Op.SHIFT_RIGHT_UNSIGNED
        && shifted.op() == Op.TRUNCATE
        && shifted.operand(0).op() == op
        && KnownBits.possible(shifted.operand(0)) >>> type.bits() == 0) {
      return rewriter.resize(rewriter.make(op, shifted.operand(0), distance), type);
    }
    if (shifted.op() == op && shifted.operand(1) instanceof Value.Literal earlier) {
      long total = distance + earlier.bits;
      if (total < type.bits() || op == Op.ROTATE_LEFT) {
        return rewriter.make(op, shifted.operand(0), total);
      }
    }
    return null;
  }

  private static @Nullable Value byPowerOfTwo(Rewriter rewriter, Value value) {
    if (!(value.operand(1) instanceof Value.Literal literal)) {
      return null;
    }
    long factor = value.type().zeroExtend(literal.bits);
    if (Long.bitCount(factor) != 1) {
      return null;
    }
    int exponent = Long.numberOfTrailingZeros(factor);
    return switch (value.op()) {
      case MULTIPLY -> rewriter.make(Op.SHIFT_LEFT, value.operand(0), exponent);
      case DIVIDE_UNSIGNED -> rewriter.make(Op.SHIFT_RIGHT_UNSIGNED, value.operand(0), exponent);
      default -> rewriter.make(Op.AND, value.operand(0), factor - 1);
    };
  }

  private static @Nullable Value withoutSigns(Rewriter rewriter, Value value) {
    Op op = value.op() == Op.DIVIDE_SIGNED ? Op.DIVIDE_UNSIGNED : Op.REMAINDER_UNSIGNED;
    return KnownBits.isNonNegative(value.operand(0)) && KnownBits.isNonNegative(value.operand(1))
        ? rewriter.make(op, value.operand(0), value.operand(1))
        : null;
  }

  /** Only a power of two has an exact reciprocal. */
  private static @Nullable Value byReciprocal(Rewriter rewriter, Value value) {
    if (!(value.operand(1) instanceof Value.Literal literal)) {
      return null;
    }
    double divisor = Folding.toDouble(value.type(), literal.bits);
    int exponent = Math.getExponent(divisor);
    if (Math.abs(exponent) >= Float.MAX_EXPONENT
        || Math.abs(divisor) != Math.scalb(1.0, exponent)) {
      return null;
    }
    long reciprocal = Folding.ofFloat(value.type(), 1 / divisor).orElseThrow();
    return rewriter.make(Op.FLOAT_MULTIPLY, value.operand(0), reciprocal);
  }

  private static @Nullable Value truncation(Rewriter rewriter, Value value) {
    Value wide = value.operand(0);
    Scalar type = value.type();
    if (wide.op() == Op.AND
        && wide.operand(1) instanceof Value.Literal mask
        && type.signExtend(mask.bits) == -1) {
      return rewriter.resize(wide.operand(0), type);
    }
    if (wide.op() != Op.TRUNCATE && wide.op() != Op.SIGN_EXTEND && wide.op() != Op.ZERO_EXTEND) {
      return null;
    }
    Value original = wide.operand(0);
    return original.type().bits() >= type.bits()
        ? rewriter.resize(original, type)
        : rewriter.make(wide.op(), type, original);
  }

  private static @Nullable Value extension(Rewriter rewriter, Value value) {
    Value narrow = value.operand(0);
    if (narrow.op() == value.op()) {
      return rewriter.make(value.op(), value.type(), narrow.operand(0));
    }
    if (value.op() == Op.SIGN_EXTEND) {
      return KnownBits.isNonNegative(narrow) ? rewriter.resize(narrow, value.type()) : null;
    }
    boolean lostNothing =
        narrow.op() == Op.TRUNCATE
            && KnownBits.possible(narrow.operand(0)) >>> narrow.type().bits() == 0;
    return lostNothing ? rewriter.resize(narrow.operand(0), value.type()) : null;
  }

  /** Go has only a double square root, which rounds to the right single one. */
  private static @Nullable Value singleRoot(Rewriter rewriter, Value value) {
    Value root = value.operand(0);
    boolean single =
        value.type() == Scalar.F32
            && root.op() == Op.FLOAT_SQUARE_ROOT
            && root.operand(0).op() == Op.FLOAT_TO_FLOAT;
    return single ? rewriter.make(root.op(), Scalar.F32, root.operand(0).operand(0)) : null;
  }

  private static @Nullable Value selection(Rewriter rewriter, Value value) {
    Value condition = value.operand(0);
    if (!value.type().isInteger()) {
      return null;
    }
    if (value.operand(1).isLiteral(1) && value.operand(2).isLiteral(0)) {
      return rewriter.resize(condition, value.type());
    }
    if (value.operand(1).isLiteral(0) && value.operand(2).isLiteral(1)) {
      return rewriter.resize(rewriter.make(Op.NOT, Scalar.I8, condition), value.type());
    }
    return null;
  }
}
