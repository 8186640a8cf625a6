package jgo.compile.check;

import java.util.List;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Interface;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Explicit conversions. */
final class Conversions extends Rules {
  Conversions(Checker checker) {
    super(checker);
  }

  @Nullable Operand check(Call call, Type target) {
    List<Expression> arguments = call.arguments();
    if (arguments.size() != 1) {
      checker.expressions.use(arguments);
      if (arguments.isEmpty()) {
        return fail(call, "missing argument in conversion to %s", target);
      }
      return fail(arguments.getLast(), "too many arguments in conversion to %s", target);
    }
    Operand operand = value(arguments.getFirst());
    if (operand.isInvalid() || target.underlying() == Basic.INVALID) {
      return null;
    }
    if (target.underlying() instanceof Interface constraint && !constraint.typeSet().isBasic()) {
      return fail(
          call,
          "cannot use interface %s in conversion (contains specific type constraints or is"
              + " comparable)",
          target);
    }
    if (call.spread()) {
      return fail(operand.expression, "invalid use of ... in conversion to %s", target);
    }
    if (operand.isConstant() && Types.basic(target).isConstantType()) {
      return constant(call, operand, target);
    }
    String reason =
        operand.isConstant() && Types.isTypeParameter(target)
            ? whyNotEach(operand, target)
            : whyNot(operand, target);
    if (reason != null) {
      return fail(
          operand.expression,
          "cannot convert %s to type %s%s",
          operand,
          target,
          reason.isEmpty() ? "" : ": " + reason);
    }
    if (operand.isUntyped()) {
      boolean direct =
          operand.isNil()
              || !Types.isInterface(target)
                  && (!operand.isConstant() || checker.untyped.fits(operand, target));
      checker.untyped.settle(operand, direct ? target : Types.defaultType(operand.type));
    }
    return Operand.value(call, target);
  }

  private @Nullable Operand constant(Call call, Operand operand, Type target) {
    Constant value = convert(operand, Types.basic(target));
    if (value != null) {
      checker.untyped.tryConvert(operand, target);
      return Operand.constant(call, target, value);
    }
    if (Types.basic(operand.type).isInteger() && Types.basic(target).isInteger()) {
      return fail(operand.expression, "constant %s overflows %s", operand.value, target);
    }
    return fail(operand.expression, "cannot convert %s to type %s", operand, target);
  }

  private @Nullable Constant convert(Operand operand, Basic target) {
    if (target.isString() && Types.basic(operand.type).isInteger()) {
      IntConstant rune = Constants.toInt(operand.value);
      return StringConstant.ofRune(rune.fitsLong() ? rune.longValue() : -1);
    }
    return checker.untyped.represent(operand.value, target);
  }

  /** Why a constant does not convert to every type of a type parameter; null if it does. */
  private @Nullable String whyNotEach(Operand operand, Type target) {
    List<Type> types = specificTypes(target);
    for (Type each : types) {
      Basic basic = Types.basic(each);
      if (convert(operand, basic) == null
          && !(Types.basic(operand.type).isString() && isBytesOrRunes(each))) {
        return basic.isInteger() && Types.basic(operand.type).isInteger()
            ? format("constant %s overflows %s (in %s)", operand.value, basic, target)
            : format("cannot convert %s to type %s (in %s)", operand, each.underlying(), target);
      }
    }
    return types.isEmpty() ? format("%s does not contain specific types", target) : null;
  }

  /** Null if the conversion is allowed; otherwise a reason, which may be empty. */
  private @Nullable String whyNot(Operand operand, Type target) {
    if (operand.isUntyped() && checker.untyped.fits(operand, target)) {
      return null;
    }
    return operand.isNil()
        ? ""
        : whyNot(operand.position(), Types.defaultType(operand.type), target);
  }

  private @Nullable String whyNot(int position, Type source, Type target) {
    if (checker.assignability.isAssignable(source, target)) {
      return null;
    }
    boolean fromParameter = Types.isTypeParameter(source);
    boolean toParameter = Types.isTypeParameter(target);
    if (!fromParameter && !toParameter) {
      return whyNotConcrete(position, source, target);
    }
    if (specificTypes(source).isEmpty() || specificTypes(target).isEmpty()) {
      return checker.assignability.whyNot(source, target);
    }
    for (Type from : specificTypes(source)) {
      for (Type to : specificTypes(target)) {
        String reason = whyNot(position, from, to);
        if (reason != null) {
          return format(
              "cannot convert %s%s to type %s%s%s",
              from,
              fromParameter ? format(" (in %s)", source) : "",
              to,
              toParameter ? format(" (in %s)", target) : "",
              reason.isEmpty() ? "" : "\n\t" + reason);
        }
      }
    }
    return null;
  }

  private @Nullable String whyNotConcrete(int position, Type source, Type target) {
    if (isConvertible(source, target)) {
      return null;
    }
    Type to = target.underlying();
    Type array = to instanceof Pointer pointer ? pointer.element().underlying() : to;
    if (source.underlying() instanceof Slice slice
        && array instanceof Array fixed
        && Types.identical(slice.element(), fixed.element())) {
      int version = array == to ? 20 : 17;
      return allows(position, version)
          ? null
          : format(
              "conversion of slice to array%s %s",
              array == to ? "" : " pointer", checker.collector.requirement(position, version));
    }
    return checker.assignability.whyNot(source, target);
  }

  private static boolean isConvertible(Type source, Type target) {
    Basic from = Types.basic(source);
    Basic to = Types.basic(target);
    if (from.isNumeric() && to.isNumeric()) {
      return from.isComplex() == to.isComplex();
    }
    if (Types.unalias(source) instanceof Pointer a
        && Types.unalias(target) instanceof Pointer b
        && Types.identicalIgnoringTags(a.element().underlying(), b.element().underlying())) {
      return true;
    }
    return Types.identicalIgnoringTags(source.underlying(), target.underlying())
        || to.isString() && (from.isInteger() || isBytesOrRunes(source))
        || from.isString() && isBytesOrRunes(target)
        || to == Basic.UNSAFE_POINTER && isAddress(source)
        || from == Basic.UNSAFE_POINTER && isAddress(target);
  }

  private static boolean isAddress(Type type) {
    return type.underlying() instanceof Pointer || type.underlying() == Basic.UINTPTR;
  }

  private static boolean isBytesOrRunes(Type type) {
    return type.underlying() instanceof Slice slice
        && (slice.element().underlying() == Basic.UINT8
            || slice.element().underlying() == Basic.INT32);
  }
}
