package jgo.compile.check;

import java.util.function.Predicate;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.CompositeLiteral;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Pointer;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Unary and binary operations. */
final class Operators extends Rules {
  private static final int MAX_INTEGER_BITS = 512;
  private static final int MAX_STRING_BYTES = 256 << 20;

  /** Enough to reach the smallest float64 by a shift. */
  private static final int MAX_CONSTANT_SHIFT = 1074;

  Operators(Checker checker) {
    super(checker);
  }

  @Nullable Operand unary(Unary syntax) {
    Operator operator = syntax.operator();
    if (operator == Operator.STAR) {
      return star(syntax);
    }
    Operand operand = value(syntax.operand());
    if (operand.isInvalid()) {
      return null;
    }
    if (operator == Operator.ADDRESS) {
      return operand.mode == Mode.VARIABLE
              || Syntax.unparen(syntax.operand()) instanceof CompositeLiteral
          ? Operand.value(syntax, new Pointer(operand.type))
          : fail(syntax.operand(), "invalid operation: cannot take address of %s", operand);
    }
    if (operator == Operator.RECEIVE) {
      environment().effects++;
      Type element = channelElement(operand.position(), operand, Channel.Direction.RECEIVE);
      return element == null ? null : new Operand(syntax, Mode.COMMA_OK, element);
    }
    if (operator == Operator.TILDE) {
      String hint =
          allBasic(operand.type, Basic::isInteger) ? " (use ^ for bitwise complement)" : "";
      return fail(syntax, "cannot use ~ outside of interface or type constraint%s", hint);
    }
    if (!requireDefined(operator, operand)) {
      return null;
    }
    if (!operand.isConstant()) {
      return Operand.value(syntax, operand.type);
    }
    Basic basic = Types.basic(operand.type);
    Constant value =
        Folding.unary(
            operator, operand.value, basic.isUnsigned() ? checker.untyped.bits(basic) : 0);
    return constant(syntax, syntax.position(), operand.type, value, name(operator));
  }

  private @Nullable Operand star(Unary syntax) {
    Operand operand = checker.expressions.valueOrType(syntax.operand());
    if (operand.isInvalid()) {
      return null;
    }
    if (operand.mode == Mode.TYPE) {
      checker.types.requireValueType(syntax.operand(), operand.type);
      return new Operand(syntax, Mode.TYPE, new Pointer(operand.type));
    }
    if (Types.coreType(operand.type) instanceof Pointer pointer) {
      return new Operand(syntax, Mode.VARIABLE, pointer.element());
    }
    return Types.all(operand.type, Pointer.class::isInstance)
        ? fail(
            syntax.operand(),
            "invalid operation: pointers of %s must have identical base types",
            operand)
        : fail(syntax.operand(), "invalid operation: cannot indirect %s", operand);
  }

  /** The element type of a channel that is used in the direction; null after an error. */
  @Nullable Type channelElement(int position, Operand operand, Channel.Direction use) {
    String action = use == Channel.Direction.SEND ? "send to" : "receive from";
    for (Type type : specificTypes(operand.type)) {
      String fault = "non-channel";
      if (type.underlying() instanceof Channel channel) {
        if (channel.direction() == Channel.Direction.BOTH || channel.direction() == use) {
          continue;
        }
        fault = use == Channel.Direction.SEND ? "receive-only channel" : "send-only channel";
      }
      if (Types.isTypeParameter(operand.type)) {
        error(position, "invalid operation: cannot %s %s: %s %s", action, operand, fault, type);
      } else {
        error(position, "invalid operation: cannot %s %s %s %s", action, fault, type, operand);
      }
      return null;
    }
    if (Types.coreType(operand.type) instanceof Channel channel) {
      return channel.element();
    }
    String reason =
        specificTypes(operand.type).isEmpty()
            ? "no specific channel type"
            : whyNoCoreType(operand.type);
    error(position, "invalid operation: cannot %s %s: %s", action, operand, reason);
    return null;
  }

  private boolean requireDefined(Operator operator, Operand operand) {
    Predicate<Basic> accepts =
        switch (operator) {
          case ADD -> basic -> basic.isNumeric() || basic.isString();
          case PLUS, NEGATE, SUBTRACT, MULTIPLY, DIVIDE -> Basic::isNumeric;
          case NOT, LOGICAL_AND, LOGICAL_OR -> Basic::isBoolean;
          default -> Basic::isInteger;
        };
    return allBasic(operand.type, accepts)
        || reject(operand, "invalid operation: operator %s not defined on %s", operator, operand);
  }

  private static String name(Operator operator) {
    return switch (operator) {
      case COMPLEMENT -> "bitwise complement ";
      case ADD -> "addition ";
      case SUBTRACT -> "subtraction ";
      case XOR -> "bitwise XOR ";
      case MULTIPLY -> "multiplication ";
      case SHIFT_LEFT -> "shift ";
      default -> "";
    };
  }

  /** The operand for a computed constant, which must fit its type, or stay of a sensible size. */
  @Nullable Operand constant(
      Expression syntax, int position, Type type, Constant value, String operation) {
    Operand result = Operand.constant(syntax, type, value);
    if (value instanceof StringConstant string && string.length() > MAX_STRING_BYTES) {
      error(position, "constant string is longer than %s bytes", MAX_STRING_BYTES);
      return null;
    }
    if (Folding.isAstronomical(value)) {
      error(position, "constant result is not representable");
      return null;
    }
    if (!Types.isUntyped(type)) {
      Constant fitted = checker.untyped.represent(value, Types.basic(type));
      if (fitted == null) {
        checker.untyped.reportMisfit(result, type);
        return null;
      }
      result.value = fitted;
    } else if (value instanceof IntConstant integer
        && integer.bitLength() >= MAX_INTEGER_BITS
        && integer.bigValue().abs().bitLength() > MAX_INTEGER_BITS) {
      error(position, "constant %soverflow", operation);
      return null;
    }
    return result;
  }

  @Nullable Operand binary(Binary syntax) {
    return apply(syntax, syntax.operator(), value(syntax.left()), value(syntax.right()));
  }

  /**
   * Applies an operator. For {@code x op= y}, which has no node of its own, {@code syntax} is x.
   */
  @Nullable Operand apply(Expression syntax, Operator operator, Operand left, Operand right) {
    if (left.isInvalid() || right.isInvalid()) {
      return null;
    }
    if (operator.isShift()) {
      return shift(syntax, operator, left, right);
    }
    boolean numberWithInterface =
        Types.isInterface(left.type) && Types.basic(right.type).isNumeric()
            || Types.isInterface(right.type) && Types.basic(left.type).isNumeric();
    if ((operator.isComparison() || !numberWithInterface) && !match(left, right)) {
      return left.isInvalid() || right.isInvalid() ? null : mismatch(syntax, operator, left, right);
    }
    if (operator.isComparison()) {
      return compare(syntax, operator, left, right, false);
    }
    if (!Types.identical(left.type, right.type)) {
      return mismatch(syntax, operator, left, right);
    }
    if (!requireDefined(operator, left)) {
      return null;
    }
    if ((operator == Operator.DIVIDE || operator == Operator.REMAINDER)
        && right.isConstant()
        && (left.isConstant() || allBasic(left.type, Basic::isInteger))
        && isZeroDivisor(right.value)) {
      return fail(right.expression, "invalid operation: division by zero");
    }
    if (!left.isConstant() || !right.isConstant()) {
      return Operand.value(syntax, left.type);
    }
    Constant value =
        Folding.binary(operator, left.value, right.value, Types.basic(left.type).isInteger());
    return constant(syntax, syntax.position(), left.type, value, name(operator));
  }

  private static boolean isZeroDivisor(Constant divisor) {
    // Complex division squares the divisor, which can underflow.
    return Constants.isZero(
        divisor instanceof ComplexConstant ? Constants.multiply(divisor, divisor) : divisor);
  }

  private @Nullable Operand mismatch(
      Expression syntax, Operator operator, Operand left, Operand right) {
    String operation =
        syntax == left.expression
            ? format("%s %s= %s", syntax, operator, right.expression)
            : format("%s", syntax);
    return fail(
        operator.isComparison() ? right.expression : syntax,
        "invalid operation: %s (mismatched types %s and %s)",
        operation,
        left.type,
        right.type);
  }

  /**
   * Converts an untyped operand to the other's type, where they are of like sorts. False if that
   * fails, and then an operand that is merely out of range has been reported and made invalid.
   */
  boolean match(Operand left, Operand right) {
    if (!left.isUntyped() && !right.isUntyped() || !areAlike(left, right)) {
      return true;
    }
    Type leftType = left.type;
    return adopt(left, right.type)
        && adopt(right, leftType)
        && !left.isInvalid()
        && !right.isInvalid();
  }

  private boolean adopt(Operand operand, Type type) {
    if (checker.untyped.tryConvert(operand, type)) {
      return true;
    }
    if (UntypedValues.numericFault(operand, type) != null || Types.isTypeParameter(type)) {
      checker.untyped.reportMisfit(operand, type);
    }
    return false;
  }

  private static boolean areAlike(Operand left, Operand right) {

    if (left.isNil() || right.isNil()) {
      return Types.hasNil(left.isNil() ? right.type : left.type);
    }
    if (Types.isInterface(left.type) || Types.isInterface(right.type)) {
      return true;
    }
    return allBasic(left.type, Basic::isNumeric) && allBasic(right.type, Basic::isNumeric)
        || allBasic(left.type, Basic::isBoolean) && allBasic(right.type, Basic::isBoolean)
        || allBasic(left.type, Basic::isString) && allBasic(right.type, Basic::isString);
  }

  /** Compares matched operands. In a switch, {@code left} is the case and {@code right} the tag. */
  @Nullable Operand compare(
      Expression syntax, Operator operator, Operand left, Operand right, boolean inSwitch) {
    Operand culprit = right;
    String fault = null;
    if (!checker.assignability.isAssignable(left, right.type)
        && !checker.assignability.isAssignable(right, left.type)) {
      fault = format("mismatched types %s and %s", left.type, right.type);
    } else {
      boolean againstNil = left.isNil() != right.isNil();
      fault = whyIncomparable(operator, left, againstNil);
      culprit = fault != null ? left : right;
      fault = fault != null ? fault : whyIncomparable(operator, right, againstNil);
    }
    if (fault != null) {
      return inSwitch
          ? fail(
              left.expression,
              "invalid case %s in switch on %s (%s)",
              left.expression,
              right.expression,
              fault)
          : fail(
              culprit.expression,
              "invalid operation: %s %s %s (%s)",
              left.expression,
              operator,
              right.expression,
              fault);
    }
    if (left.isConstant() && right.isConstant()) {
      return Operand.constant(
          syntax, Basic.UNTYPED_BOOL, Folding.binary(operator, left.value, right.value, false));
    }
    checker.untyped.settleDefault(left);
    checker.untyped.settleDefault(right);
    return Operand.value(syntax, Basic.UNTYPED_BOOL);
  }

  private @Nullable String whyIncomparable(Operator operator, Operand operand, boolean againstNil) {
    Type type = operand.type;
    boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    if (equality ? againstNil || Types.isComparable(type) : allBasic(type, Basic::isOrdered)) {
      return null;
    }
    if (!equality || operand.isNil()) {
      return Types.isTypeParameter(type)
          ? format("type parameter %s cannot use operator %s", type, operator)
          : format(
              "operator %s not defined on %s",
              operator, Types.basic(type) != Basic.INVALID ? type : Messages.kind(type));
    }
    return switch (type.underlying()) {
      case TypeParameter parameter ->
          parameter.typeSet().isEmpty() ? "empty type set" : "incomparable types in type set";
      case Array _ -> format("%s cannot be compared", type);
      case Struct struct ->
          format(
              "struct containing %s cannot be compared",
              Types.parts(struct).stream()
                  .filter(part -> !Types.isComparable(part))
                  .findFirst()
                  .orElse(type));
      default -> Messages.kind(type) + " can only be compared to nil";
    };
  }

  private @Nullable Operand shift(
      Expression syntax, Operator operator, Operand left, Operand right) {
    IntConstant value = left.isConstant() ? Constants.toInt(left.value) : null;
    if (!allBasic(left.type, Basic::isInteger) && !(left.isUntyped() && value != null)) {
      return fail(left.expression, "invalid operation: shifted operand %s must be integer", left);
    }
    if (!checkShiftCount(right)) {
      return null;
    }
    if (value == null || !right.isConstant()) {
      left.shifted = value != null && left.isUntyped();
      return Operand.value(syntax, left.type);
    }
    IntConstant count = Constants.toInt(right.value);
    if (count.compareTo(IntConstant.of(MAX_CONSTANT_SHIFT)) > 0) {
      return fail(right.expression, "invalid operation: invalid shift count %s", right);
    }
    int bits = (int) count.longValue();
    return constant(
        syntax,
        syntax.position(),
        Types.basic(left.type).isInteger() ? left.type : Basic.UNTYPED_INT,
        operator == Operator.SHIFT_LEFT ? value.shiftLeft(bits) : value.shiftRight(bits),
        name(operator));
  }

  private boolean checkShiftCount(Operand count) {
    IntConstant value = count.isConstant() ? Constants.toInt(count.value) : null;
    if (value != null && value.signum() < 0) {
      return reject(count, "invalid operation: negative shift count %s", count);
    }
    if (value != null && !count.isUntyped() && !Types.basic(count.type).isInteger()) {
      // gc takes any constant with an integer value, whatever its type.
      count.type = Basic.UNTYPED_INT;
      count.value = value;
    }
    if (count.isUntyped()) {
      return checker.untyped.convert(count, Basic.UINT);
    }
    if (!allBasic(count.type, Basic::isInteger)) {
      return reject(count, "invalid operation: shift count %s must be integer", count);
    }
    return allBasic(count.type, Basic::isUnsigned)
        || require(count.position(), 13, "invalid operation: signed shift count %s", count);
  }
}
