package jgo.compile.check;

import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.FloatConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.types.Basic;
import jgo.compile.types.Interface;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import org.jspecify.annotations.Nullable;

/** Gives untyped values their types, and fits constants to types. */
final class UntypedValues extends Rules {
  UntypedValues(Checker checker) {
    super(checker);
  }

  /** The constant as a value of the type, rounded if need be; null if the type cannot hold it. */
  @Nullable Constant represent(Constant value, Basic type) {
    if (type.isInteger()) {
      IntConstant integer = Constants.toInt(value);
      return integer == null || type.isUntyped() || integer.fits(bits(type), !type.isUnsigned())
          ? integer
          : null;
    }
    if (type.isFloat()) {
      FloatConstant real = Constants.toFloat(value);
      return real == null || type.isUntyped() ? real : round(real, type == Basic.FLOAT32);
    }
    if (type.isComplex()) {
      ComplexConstant complex = Constants.toComplex(value);
      if (complex == null || type.isUntyped()) {
        return complex;
      }
      FloatConstant real = round(complex.real(), type == Basic.COMPLEX64);
      FloatConstant imaginary = round(complex.imaginary(), type == Basic.COMPLEX64);
      return real == null || imaginary == null ? null : new ComplexConstant(real, imaginary);
    }
    boolean fits =
        type.isString()
            ? value instanceof StringConstant
            : type.isBoolean() && value instanceof BoolConstant;
    return fits ? value : null;
  }

  int bits(Basic type) {
    return 8 * (int) checker.options.sizes().sizeOf(type);
  }

  private static @Nullable FloatConstant round(FloatConstant value, boolean single) {
    double rounded = single ? value.floatValue() : value.doubleValue();
    return Double.isInfinite(rounded) ? null : FloatConstant.of(rounded);
  }

  /** The kind that can hold both untyped kinds, or null. */
  static @Nullable Basic wider(Basic left, Basic right) {
    if (left.isNumeric() && right.isNumeric()) {
      return left.compareTo(right) > 0 ? left : right;
    }
    return left == right ? left : null;
  }

  /** Whether the untyped operand can take the type without a conversion. */
  boolean fits(Operand operand, Type target) {
    Basic kind = (Basic) operand.type;
    if (operand.isNil()) {
      return target == Basic.UNTYPED_NIL || Types.hasNil(target);
    }
    return switch (target.underlying()) {
      case Basic basic when basic.isUntyped() -> wider(kind, basic) != null;
      case Basic basic when operand.isConstant() -> represent(operand.value, basic) != null;
      case Basic basic ->
          kind.isNumeric()
              ? basic.isNumeric()
              : kind.isString() ? basic.isString() : basic.isBoolean();
      case TypeParameter parameter -> Types.all(parameter, each -> fits(operand, each));
      case Interface methods -> methods.isEmpty();
      default -> false;
    };
  }

  /** Converts an untyped operand to the type, silently failing if it does not fit. */
  boolean tryConvert(Operand operand, Type target) {
    if (!operand.isUntyped() || operand.isInvalid()) {
      return true;
    }
    if (target.underlying() == Basic.INVALID) {
      operand.mode = Mode.INVALID;
      return true;
    }
    if (!fits(operand, target)) {
      return false;
    }
    if (Types.isUntyped(target)) {
      Basic kind = wider((Basic) operand.type, (Basic) target);
      // To walk the parts again at each link of a chain would take quadratic time.
      if (kind != operand.type || operand.isConstant()) {
        settle(operand, kind);
      }
    } else {
      settle(
          operand,
          Types.isInterface(target) && !operand.isNil() ? Types.defaultType(operand.type) : target);
    }
    return true;
  }

  /** Converts an untyped operand to the type, and tells whether the operand is valid afterwards. */
  boolean convert(Operand operand, Type target) {
    if (!tryConvert(operand, target)) {
      reportMisfit(operand, target);
    }
    return !operand.isInvalid();
  }

  /** Gives an operand that is still untyped its default type. */
  void settleDefault(Operand operand) {
    if (operand.isUntyped() && !operand.isInvalid()) {
      settle(operand, Types.defaultType(operand.type));
    }
  }

  void reportMisfit(Operand operand, Type target) {
    String fault = numericFault(operand, target);
    if (fault == null) {
      reject(operand, "cannot convert %s to type %s", operand, target);
    } else {
      reject(
          operand,
          "%s %s %s",
          operand,
          fault.equals("truncated") ? "truncated to" : fault,
          target == Universe.BYTE || target == Universe.RUNE ? target : target.underlying());
    }
  }

  /** "truncated" or "overflows" for a number that does not fit a numeric type; otherwise null. */
  static @Nullable String numericFault(Operand operand, Type target) {
    if (!operand.isConstant()
        || !Types.basic(operand.type).isNumeric()
        || !Types.basic(target).isNumeric()) {
      return null;
    }
    return Types.basic(target).isInteger() && !Types.basic(operand.type).isInteger()
        ? "truncated"
        : "overflows";
  }

  /**
   * Sets the type of an untyped operand, and of the operands that took their type from it: that is
   * how the 1 of {@code var x int64 = 1<<n + 2} learns that it is an int64.
   */
  void settle(Operand operand, Type type) {
    if (operand.shifted && !Types.isUntyped(type) && !allBasic(type, Basic::isInteger)) {
      reject(
          operand,
          "invalid operation: shifted operand %s (type %s) must be integer",
          operand.expression,
          type);
      return;
    }
    if (operand.isConstant()) {
      Constant value =
          type.underlying() instanceof Basic basic
              ? represent(operand.value, basic)
              : operand.value;
      if (value == null || Types.isTypeParameter(type) && !fits(operand, type)) {
        reportMisfit(operand, type);
        return;
      }
      operand.value = value;
    }
    operand.type = type;
    if (operand.expression instanceof Parenthesized parenthesized) {
      settlePart(operand, parenthesized.inner());
    } else if (!operand.isConstant() && operand.expression instanceof Unary unary) {
      settlePart(operand, unary.operand());
    } else if (!operand.isConstant()
        && operand.expression instanceof Binary binary
        && !binary.operator().isComparison()) {
      settlePart(operand, binary.left());
      if (!binary.operator().isShift()) {
        settlePart(operand, binary.right());
      }
    }
  }

  private void settlePart(Operand whole, Expression expression) {
    Operand part = checker.result.operands.get(expression.id());
    if (part.isUntyped() && !part.isInvalid()) {
      settle(part, whole.type);
    }
  }
}
