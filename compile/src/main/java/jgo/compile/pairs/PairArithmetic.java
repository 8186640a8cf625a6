package jgo.compile.pairs;

import jgo.compile.optimize.rules.Algebra;
import jgo.compile.optimize.rules.Rewriter;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Computes on pairs with word operations, and simplifies those, as many words are constant. */
final class PairArithmetic extends Builder implements Rewriter {
  private static final int BITS = Integer.SIZE;

  private final Algebra algebra = new Algebra(this);
  private final Value zero;

  PairArithmetic(Procedure procedure) {
    super(procedure);
    zero = word(0);
  }

  @Override
  public Value make(Op op, Scalar type, Value... operands) {
    Value value = new Value(op, type, operands);
    return algebra.simplify(value) instanceof Value simpler ? simpler : add(value);
  }

  /** Puts a value back in its block, unless something simpler can replace it. */
  void keep(Value value) {
    if (value.op().effect() == Op.Effect.PURE && algebra.simplify(value) instanceof Value simpler) {
      value.replaceWith(simpler);
    } else {
      block().add(value);
    }
  }

  Pair zeroExtend(Value value) {
    return new Pair(resize(value, Scalar.I32), zero);
  }

  Pair signExtend(Value value) {
    Value low = value.type() == Scalar.I32 ? value : make(Op.SIGN_EXTEND, Scalar.I32, value);
    return new Pair(low, signs(low));
  }

  Pair choose(Value condition, Pair ifTrue, Pair ifFalse) {
    return new Pair(
        choose(condition, ifTrue.low(), ifFalse.low()),
        choose(condition, ifTrue.high(), ifFalse.high()));
  }

  Pair unary(Op op, Pair x) {
    if (op == Op.NEGATE) {
      return subtract(new Pair(zero, zero), x);
    }
    Pair each = new Pair(make(op, Scalar.I32, x.low()), make(op, Scalar.I32, x.high()));
    return switch (op) {
      case COMPLEMENT -> each;
      case BYTE_SWAP, REVERSE_BITS -> each.swapped();
      case POPULATION_COUNT -> zeroExtend(make(Op.ADD, each.low(), each.high()));
      case TRAILING_ZEROS ->
          zeroExtend(choose(isZero(x.low()), make(Op.ADD, each.high(), BITS), each.low()));
      case BIT_LENGTH ->
          zeroExtend(choose(isZero(x.high()), each.low(), make(Op.ADD, each.high(), BITS)));
      default -> throw unsplittable(op);
    };
  }

  Pair binary(Op op, Pair x, Pair y) {
    return switch (op) {
      case AND, OR, XOR -> byWords(op, x, y);
      case ADD -> add(x, y);
      case SUBTRACT -> subtract(x, y);
      case MULTIPLY -> {
        Pair product = multiply(x.low(), y.low());
        Value cross =
            make(
                Op.ADD, make(Op.MULTIPLY, x.low(), y.high()), make(Op.MULTIPLY, x.high(), y.low()));
        yield new Pair(product.low(), make(Op.ADD, product.high(), cross));
      }
      case MULTIPLY_HIGH_UNSIGNED -> multiplyHigh(x, y);
      // Read as unsigned, a negative factor is too large by 2^64, and the product by the other.
      case MULTIPLY_HIGH_SIGNED ->
          subtract(subtract(multiplyHigh(x, y), ifNegative(x, y)), ifNegative(y, x));
      default -> throw unsplittable(op);
    };
  }

  Value compare(Op op, Pair x, Pair y) {
    return switch (op) {
      case EQUAL, NOT_EQUAL -> {
        Pair difference = binary(Op.XOR, x, y);
        yield make(op, Scalar.I8, make(Op.OR, difference.low(), difference.high()), zero);
      }
      case LESS, BELOW -> less(op, x, y);
      case LESS_OR_EQUAL -> make(Op.NOT, Scalar.I8, less(Op.LESS, y, x));
      case BELOW_OR_EQUAL -> make(Op.NOT, Scalar.I8, less(Op.BELOW, y, x));
      default -> throw unsplittable(op);
    };
  }

  /** Shifts by the count modulo 32, and then by a whole word if the count says so. */
  Pair shift(Op op, Pair x, Value count) {
    Value whole = make(Op.NOT_EQUAL, Scalar.I8, make(Op.AND, count, BITS), zero);
    Value rest = count instanceof Value.Literal ? make(Op.AND, count, BITS - 1) : count;
    return switch (op) {
      case ROTATE_LEFT -> {
        Pair turned = choose(whole, x.swapped(), x);
        yield new Pair(
            funnel(Op.SHIFT_LEFT, turned.low(), turned.high(), rest),
            funnel(Op.SHIFT_LEFT, turned.high(), turned.low(), rest));
      }
      case SHIFT_LEFT -> {
        Value low = make(op, x.low(), rest);
        yield choose(
            whole, new Pair(zero, low), new Pair(low, funnel(op, x.high(), x.low(), rest)));
      }
      default -> {
        Value high = make(op, x.high(), rest);
        Value fill = op == Op.SHIFT_RIGHT_SIGNED ? signs(x.high()) : zero;
        yield choose(
            whole,
            new Pair(high, fill),
            new Pair(funnel(Op.SHIFT_RIGHT_UNSIGNED, x.low(), x.high(), rest), high));
      }
    };
  }

  /** Shifts a word, and fills the room with the bits that leave its neighbour. */
  private Value funnel(Op op, Value word, Value neighbour, Value count) {
    Op opposite = op == Op.SHIFT_LEFT ? Op.SHIFT_RIGHT_UNSIGNED : Op.SHIFT_LEFT;
    // In two steps, because a count of 0 needs a shift by 32.
    Value entering = make(opposite, make(opposite, neighbour, 1), make(Op.XOR, count, BITS - 1));
    return make(Op.OR, make(op, word, count), entering);
  }

  private Value less(Op op, Pair x, Pair y) {
    if (x.high() == y.high()) {
      return make(Op.BELOW, Scalar.I8, x.low(), y.low());
    } else if (y.low().isLiteral(0) || x.low().isLiteral(-1)) {
      return make(op, Scalar.I8, x.high(), y.high());
    }
    long bias = op == Op.LESS ? Integer.MIN_VALUE : 0;
    Pair left = new Pair(x.low(), make(Op.XOR, x.high(), bias));
    Pair right = new Pair(y.low(), make(Op.XOR, y.high(), bias));
    Value borrow = result(chain(Op.SUBTRACT_WITH_BORROW, left, right), 1, Scalar.I32);
    return make(Op.NOT_EQUAL, Scalar.I8, borrow, zero);
  }

  private Pair add(Pair x, Pair y) {
    return x.low().isLiteral(0) || y.low().isLiteral(0)
        ? byWords(Op.ADD, x, y)
        : carrying(Op.ADD_WITH_CARRY, x, y);
  }

  private Pair subtract(Pair x, Pair y) {
    return y.low().isLiteral(0)
        ? byWords(Op.SUBTRACT, x, y)
        : carrying(Op.SUBTRACT_WITH_BORROW, x, y);
  }

  private Pair byWords(Op op, Pair x, Pair y) {
    return new Pair(make(op, x.low(), y.low()), make(op, x.high(), y.high()));
  }

  private Pair carrying(Op op, Pair x, Pair y) {
    Value first = emit(op, Scalar.VOID, x.low(), y.low(), zero);
    Value low = result(first, 0, Scalar.I32);
    Value second = emit(op, Scalar.VOID, x.high(), y.high(), result(first, 1, Scalar.I32));
    return new Pair(low, result(second, 0, Scalar.I32));
  }

  /** Returns the operation on the high words that follows the one on the low words. */
  private Value chain(Op op, Pair x, Pair y) {
    Value first = emit(op, Scalar.VOID, x.low(), y.low(), zero);
    return emit(op, Scalar.VOID, x.high(), y.high(), result(first, 1, Scalar.I32));
  }

  /** Returns the whole product of two unsigned words. */
  private Pair multiply(Value x, Value y) {
    if (x.isLiteral(0) || y.isLiteral(0) || x.isLiteral(1) || y.isLiteral(1)) {
      return zeroExtend(make(Op.MULTIPLY, x, y));
    }
    Value product = emit(Op.MULTIPLY_WIDE, Scalar.VOID, x, y);
    Value high = result(product, 0, Scalar.I32);
    return new Pair(result(product, 1, Scalar.I32), high);
  }

  /** Long multiplication. A product of words has room for two more words to be added. */
  private Pair multiplyHigh(Pair x, Pair y) {
    Value carried = multiply(x.low(), y.low()).high();
    Pair first = add(multiply(x.high(), y.low()), zeroExtend(carried));
    Pair second = add(multiply(x.low(), y.high()), zeroExtend(first.low()));
    return add(
        add(multiply(x.high(), y.high()), zeroExtend(first.high())), zeroExtend(second.high()));
  }

  private Pair ifNegative(Pair tested, Pair value) {
    Value mask = signs(tested.high());
    return byWords(Op.AND, value, new Pair(mask, mask));
  }

  private Value choose(Value condition, Value ifTrue, Value ifFalse) {
    return make(Op.SELECT, Scalar.I32, condition, ifTrue, ifFalse);
  }

  private Value signs(Value word) {
    return make(Op.SHIFT_RIGHT_SIGNED, word, BITS - 1);
  }

  private Value isZero(Value word) {
    return make(Op.EQUAL, Scalar.I8, word, zero);
  }

  private static IllegalArgumentException unsplittable(Op op) {
    return new IllegalArgumentException(op + " cannot be done on two words");
  }
}
