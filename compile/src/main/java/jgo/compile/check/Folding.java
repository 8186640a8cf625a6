package jgo.compile.check;

import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.FloatConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.Operator;

/** Computes operators on constants whose types have been checked. */
final class Folding {
  private Folding() {}

  /** Any binary operator but a shift. {@code integers} says whether division truncates. */
  static Constant binary(Operator operator, Constant left, Constant right, boolean integers) {
    return switch (operator) {
      case LOGICAL_AND -> ((BoolConstant) left).value() ? right : left;
      case LOGICAL_OR -> ((BoolConstant) left).value() ? left : right;
      case EQUAL -> BoolConstant.of(Constants.compare(left, right) == 0);
      case NOT_EQUAL -> BoolConstant.of(Constants.compare(left, right) != 0);
      case LESS -> BoolConstant.of(Constants.compare(left, right) < 0);
      case LESS_OR_EQUAL -> BoolConstant.of(Constants.compare(left, right) <= 0);
      case GREATER -> BoolConstant.of(Constants.compare(left, right) > 0);
      case GREATER_OR_EQUAL -> BoolConstant.of(Constants.compare(left, right) >= 0);
      case ADD -> Constants.add(left, right);
      case SUBTRACT -> Constants.add(left, Constants.negate(right));
      case MULTIPLY -> Constants.multiply(left, right);
      case DIVIDE ->
          integers
              ? Constants.toInt(left).divide(Constants.toInt(right))
              : Constants.divide(left, right);
      case REMAINDER -> Constants.toInt(left).remainder(Constants.toInt(right));
      case AND -> Constants.toInt(left).and(Constants.toInt(right));
      case AND_NOT -> Constants.toInt(left).and(Constants.toInt(right).not());
      case OR -> Constants.toInt(left).or(Constants.toInt(right));
      case XOR -> Constants.toInt(left).xor(Constants.toInt(right));
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  /** {@code unsignedBits} is the width of an unsigned operand's type, and otherwise 0. */
  static Constant unary(Operator operator, Constant operand, int unsignedBits) {
    return switch (operator) {
      case PLUS -> operand;
      case NEGATE -> Constants.negate(operand);
      case NOT -> BoolConstant.of(!((BoolConstant) operand).value());
      case COMPLEMENT -> {
        IntConstant inverted = Constants.toInt(operand).not();
        yield unsignedBits == 0 ? inverted : inverted.add(IntConstant.ONE.shiftLeft(unsignedBits));
      }
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  /** Whether a number has grown past any sensible exponent. */
  static boolean isAstronomical(Constant value) {
    return value instanceof FloatConstant real && real.magnitude() > Integer.MAX_VALUE
        || value instanceof ComplexConstant complex
            && (isAstronomical(complex.real()) || isAstronomical(complex.imaginary()));
  }
}
