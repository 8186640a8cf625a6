package jgo.compile.check;

import java.util.List;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Interface;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;

/** Decides whether a value may be assigned to a type. */
final class Assignability extends Rules {
  Assignability(Checker checker) {
    super(checker);
  }

  /** Fits the operand to the type, or reports why not; {@code context} names the place. */
  boolean assign(Operand operand, Type target, String context) {
    return !operand.isInvalid()
        && (tryAssign(operand, target) || reportMismatch(operand, target, context));
  }

  /** Fits a valid operand to the type. If that fails, {@link #reportMismatch} says why. */
  boolean tryAssign(Operand operand, Type target) {
    if (operand.isUntyped()) {
      Type own =
          Types.isInterface(target) && !operand.isNil() ? Types.defaultType(operand.type) : target;
      if (!checker.untyped.tryConvert(operand, own)) {
        return false;
      }
    }
    return operand.isInvalid() || isAssignable(operand.type, target);
  }

  /** Returns false. */
  boolean reportMismatch(Operand operand, Type target, String context) {
    if (operand.isUntyped()) {
      Type own = Types.isInterface(target) ? Types.defaultType(operand.type) : target;
      String fault = UntypedValues.numericFault(operand, own);
      return reject(
          operand,
          "cannot use %s as %s value in %s%s",
          operand,
          own,
          context,
          fault == null ? "" : " (" + fault + ")");
    }
    String reason = whyNot(operand.type, target);
    return reject(
        operand,
        "cannot use %s as %s value in %s%s",
        operand,
        target,
        context,
        reason.isEmpty() ? "" : ": " + reason);
  }

  /** Gives the operand a type where nothing suggests one, as in {@code x := operand}. */
  boolean assignDefault(Operand operand, String context) {
    if (operand.isNil()) {
      return reject(operand, "use of untyped nil in %s", context);
    }
    return assign(operand, Types.defaultType(operand.type), context) && !operand.isInvalid();
  }

  boolean isAssignable(Operand operand, Type target) {
    return operand.isUntyped()
        ? checker.untyped.fits(operand, target)
        : isAssignable(operand.type, target);
  }

  boolean isAssignable(Type source, Type target) {
    if (Types.identical(source, target)) {
      return true;
    }
    Type from = source.underlying();
    Type to = target.underlying();
    if (from == Basic.INVALID || to == Basic.INVALID) {
      return true;
    }
    if (to instanceof Interface) {
      return checker.implementations.implement(source, target);
    }
    if (Types.hasName(source) && Types.hasName(target)) {
      return false;
    }
    if (from instanceof TypeParameter || to instanceof TypeParameter) {
      List<Type> sources = specificTypes(source);
      List<Type> targets = specificTypes(target);
      return !sources.isEmpty()
          && !targets.isEmpty()
          && sources.stream()
              .allMatch(each -> targets.stream().allMatch(other -> isAssignable(each, other)));
    }
    return Types.identical(from, to)
        || from instanceof Channel a
            && to instanceof Channel b
            && a.direction() == Channel.Direction.BOTH
            && Types.identical(a.element(), b.element());
  }

  /** More about why a type is not assignable to another; empty if there is no more to say. */
  String whyNot(Type source, Type target) {
    if (Types.isInterface(target) || Implementations.isPointerToInterface(target)) {
      return checker.implementations.whyNot(source, target, false);
    }
    if (Types.isInterface(source) && checker.implementations.implement(target, source)) {
      return "need type assertion";
    }
    if (Types.isTypeParameter(target) && !Types.hasName(source)) {
      for (Type each : specificTypes(target)) {
        if (!isAssignable(source, each)) {
          return format("cannot assign %s to %s (in %s)", source, each, target);
        }
      }
    }
    if (Types.isTypeParameter(source) && !Types.hasName(target)) {
      for (Type each : specificTypes(source)) {
        if (!isAssignable(each, target)) {
          return format("cannot assign %s (in %s) to %s", each, source, target);
        }
      }
    }
    return "";
  }
}
