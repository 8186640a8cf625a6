package jgo.compile.check;

import java.util.List;
import java.util.function.Predicate;
import jgo.compile.constant.ComplexConstant;
import jgo.compile.constant.Constants;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Builtin;
import jgo.compile.types.Channel;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import org.jspecify.annotations.Nullable;

/** Calls of the predeclared functions. */
final class Builtins extends Rules {
  Builtins(Checker checker) {
    super(checker);
  }

  @Nullable Operand check(Call call, Builtin.Kind kind) {
    if (call.spread() && kind != Builtin.Kind.APPEND) {
      checker.expressions.use(call.arguments());
      return fail(call, "invalid operation: invalid use of ... with built-in %s", call.function());
    }
    if (kind == Builtin.Kind.MAKE
        || kind == Builtin.Kind.NEW
        || kind == Builtin.Kind.UNSAFE_OFFSETOF) {
      if (!checkCount(call, kind, call.arguments().size())) {
        checker.expressions.use(call.arguments());
        return null;
      }
      return kind == Builtin.Kind.MAKE
          ? make(call)
          : kind == Builtin.Kind.NEW ? allocate(call) : checker.unsafe.offset(call);
    }
    int effects = environment().effects;
    List<Operand> arguments = checker.expressions.list(call.arguments());
    for (Operand argument : arguments) {
      checker.generics.requireInstantiated(argument, null);
      if (argument.isInvalid()) {
        return null;
      }
    }
    if (!checkCount(call, kind, arguments.size())) {
      return null;
    }
    return switch (kind) {
      case LEN, CAP -> length(call, kind, arguments.getFirst(), environment().effects == effects);
      case APPEND -> append(call, arguments);
      case CLEAR -> clear(call, arguments.getFirst());
      case CLOSE -> close(call, arguments.getFirst());
      case COMPLEX -> complex(call, arguments.get(0), arguments.get(1));
      case REAL, IMAG -> complexPart(call, kind, arguments.getFirst());
      case COPY -> copy(call, arguments.get(0), arguments.get(1));
      case DELETE -> delete(call, arguments.get(0), arguments.get(1));
      case MIN, MAX -> extreme(call, kind, arguments);
      case PANIC ->
          noValue(
              call,
              checker.assignability.assign(
                  arguments.getFirst(), Interface.EMPTY, "argument to panic"));
      case PRINT, PRINTLN -> print(call, kind, arguments);
      case RECOVER -> Operand.value(call, Interface.EMPTY);
      default -> checker.unsafe.check(call, kind, arguments);
    };
  }

  /** Whether a call of the function may stand alone, or follow go or defer. */
  static boolean isStatement(Builtin.Kind kind) {
    return switch (kind) {
      case CLEAR, CLOSE, COPY, DELETE, PANIC, PRINT, PRINTLN, RECOVER -> true;
      default -> false;
    };
  }

  private boolean checkCount(Call call, Builtin.Kind kind, int found) {
    int least =
        switch (kind) {
          case PRINT, PRINTLN, RECOVER -> 0;
          case COMPLEX, COPY, DELETE, UNSAFE_ADD, UNSAFE_SLICE, UNSAFE_STRING -> 2;
          default -> 1;
        };
    boolean open =
        switch (kind) {
          case APPEND, MAKE, MAX, MIN, PRINT, PRINTLN -> true;
          default -> false;
        };
    if (found == least || open && found > least) {
      return true;
    }
    error(
        call,
        "invalid operation: %s arguments for %s (expected %s, found %s)",
        found < least ? "not enough" : "too many",
        call,
        least,
        found);
    return false;
  }

  private static @Nullable Operand noValue(Call call, boolean valid) {
    return valid ? new Operand(call, Mode.NO_VALUE, Tuple.EMPTY) : null;
  }

  private @Nullable Operand length(Call call, Builtin.Kind kind, Operand operand, boolean pure) {
    boolean len = kind == Builtin.Kind.LEN;
    if (len && operand.value instanceof StringConstant text) {
      return Operand.constant(call, Basic.INT, IntConstant.of(text.bytes().length()));
    }
    Array array = arrayOf(operand.type.underlying());
    if (array != null && pure) {
      return Operand.constant(call, Basic.INT, IntConstant.of(array.length()));
    }
    Predicate<Type> measurable =
        type ->
            type instanceof Slice
                || type instanceof Channel
                || arrayOf(type) != null
                || len && (type instanceof MapType || Types.basic(type).isString());
    if (Types.all(operand.type, measurable)) {
      return Operand.value(call, Basic.INT);
    }
    return Types.dereference(operand.type).underlying() == Basic.INVALID
        ? null
        : fail(
            operand.expression, "invalid argument: %s for built-in %s", operand, new Builtin(kind));
  }

  /** The array that an underlying type is or points to. */
  static @Nullable Array arrayOf(@Nullable Type underlying) {
    Type base = underlying instanceof Pointer pointer ? pointer.element().underlying() : underlying;
    return base instanceof Array array ? array : null;
  }

  private @Nullable Type sliceElement(Operand operand, String builtin) {
    Type element = null;
    for (Type type : specificTypes(operand.type)) {
      if (!(type.underlying() instanceof Slice slice)) {
        element = null;
        break;
      }
      if (element != null && !Types.identical(element, slice.element())) {
        return fail(
            operand.expression,
            "invalid %s: mismatched slice element types %s and %s in %s",
            builtin,
            element,
            slice.element(),
            operand);
      }
      element = slice.element();
    }
    return element != null
        ? element
        : fail(
            operand.expression,
            "invalid %s: argument must be a slice; have %s",
            builtin,
            operand.isNil() ? operand.type : operand);
  }

  private @Nullable Operand append(Call call, List<Operand> arguments) {
    Operand slice = arguments.getFirst();
    Type element = sliceElement(slice, "append");
    if (element == null) {
      return null;
    }
    if (!call.spread()) {
      for (Operand argument : arguments.subList(1, arguments.size())) {
        checker.assignability.assign(argument, element, "argument to append");
      }
    } else if (arguments.size() > call.arguments().size()) {
      error(
          call, "cannot use ... with %s-valued %s", arguments.size(), call.arguments().getFirst());
    } else if (arguments.size() != 2) {
      boolean tooMany = arguments.size() > 2;
      error(
          arguments.get(tooMany ? 2 : 0).expression,
          "%s arguments in call to append",
          tooMany ? "too many" : "not enough");
    } else if (Types.identical(element, Basic.UINT8)
        && Indexing.isBytesOrString(arguments.get(1).type)) {
      checker.untyped.settleDefault(arguments.get(1));
    } else {
      checker.assignability.assign(arguments.get(1), new Slice(element), "argument to append");
    }
    return Operand.value(call, slice.type);
  }

  private @Nullable Operand copy(Call call, Operand to, Operand from) {
    Type toElement = sliceElement(to, "copy");
    if (toElement == null) {
      return null;
    }
    Type fromElement =
        Indexing.isBytesOrString(from.type) ? Universe.BYTE : sliceElement(from, "copy");
    if (fromElement == null) {
      return null;
    }
    if (!Types.identical(toElement, fromElement)) {
      return fail(
          to.expression,
          "invalid copy: arguments %s and %s have different element types %s and %s",
          to,
          from,
          toElement,
          fromElement);
    }
    checker.untyped.settleDefault(from);
    return Operand.value(call, Basic.INT);
  }

  private @Nullable Operand clear(Call call, Operand operand) {
    require(Syntax.start(call), 21, "clear");
    return noValue(
        call,
        Types.all(operand.type, type -> type instanceof MapType || type instanceof Slice)
            || reject(
                operand,
                "invalid argument: cannot clear %s: argument must be (or constrained by) map or"
                    + " slice",
                operand));
  }

  private @Nullable Operand close(Call call, Operand operand) {
    if (!Types.all(operand.type, Channel.class::isInstance)) {
      return fail(operand.expression, "invalid operation: cannot close non-channel %s", operand);
    }
    return noValue(
        call,
        Types.all(operand.type, type -> ((Channel) type).direction() != Channel.Direction.RECEIVE)
            || reject(operand, "invalid operation: cannot close receive-only channel %s", operand));
  }

  private @Nullable Operand delete(Call call, Operand map, Operand key) {
    if (!Types.all(map.type, MapType.class::isInstance)) {
      return fail(map.expression, "invalid argument: %s is not a map", map);
    }
    Type keyType = ((MapType) specificTypes(map.type).getFirst().underlying()).key();
    if (!Types.all(map.type, type -> Types.identical(((MapType) type).key(), keyType))) {
      return fail(
          map.expression, "invalid argument: maps of %s must have identical key types", map);
    }
    return noValue(call, checker.assignability.assign(key, keyType, "argument to delete"));
  }

  private @Nullable Operand print(Call call, Builtin.Kind kind, List<Operand> arguments) {
    String context =
        kind == Builtin.Kind.PRINT ? "argument to built-in print" : "argument to built-in println";
    boolean valid = true;
    for (Operand argument : arguments) {
      valid &= checker.assignability.assignDefault(argument, context);
    }
    return noValue(call, valid);
  }

  private @Nullable Operand complex(Call call, Operand real, Operand imaginary) {
    boolean constant = real.isConstant() && imaginary.isConstant();
    Type type =
        !real.isUntyped()
            ? real.type
            : !imaginary.isUntyped() ? imaginary.type : constant ? null : Basic.FLOAT64;
    for (Operand part : List.of(real, imaginary)) {
      if (type != null) {
        if (!checker.untyped.convert(part, type)) {
          return null;
        }
      } else if (Constants.toFloat(part.value) != null) {
        checker.untyped.settle(part, Basic.UNTYPED_FLOAT);
      }
    }
    if (!Types.identical(real.type, imaginary.type)) {
      return fail(
          real.expression,
          "invalid operation: %s (mismatched types %s and %s)",
          call,
          real.type,
          imaginary.type);
    }
    Basic result =
        switch (Types.basic(real.type)) {
          case FLOAT32 -> Basic.COMPLEX64;
          case FLOAT64 -> Basic.COMPLEX128;
          case UNTYPED_FLOAT -> Basic.UNTYPED_COMPLEX;
          default -> null;
        };
    if (result == null) {
      return fail(
          real.expression,
          "invalid argument: arguments have type %s, expected floating-point",
          real.type);
    }
    return constant
        ? Operand.constant(
            call,
            result,
            new ComplexConstant(Constants.toFloat(real.value), Constants.toFloat(imaginary.value)))
        : Operand.value(call, result);
  }

  private @Nullable Operand complexPart(Call call, Builtin.Kind kind, Operand operand) {
    if (operand.isUntyped()
        && !operand.isConstant()
        && !checker.untyped.convert(operand, Basic.COMPLEX128)) {
      return null;
    }
    Basic result =
        switch (Types.basic(operand.type)) {
          case COMPLEX64 -> Basic.FLOAT32;
          case COMPLEX128 -> Basic.FLOAT64;
          case UNTYPED_INT, UNTYPED_RUNE, UNTYPED_FLOAT, UNTYPED_COMPLEX -> Basic.UNTYPED_FLOAT;
          default -> null;
        };
    if (result == null) {
      return fail(
          operand.expression,
          "invalid argument: argument has type %s, expected complex type",
          operand.type);
    }
    if (!operand.isConstant()) {
      return Operand.value(call, result);
    }
    ComplexConstant value = Constants.toComplex(operand.value);
    return Operand.constant(
        call, result, kind == Builtin.Kind.REAL ? value.real() : value.imaginary());
  }

  private @Nullable Operand extreme(Call call, Builtin.Kind kind, List<Operand> arguments) {
    require(Syntax.start(call), 21, "built-in %s", call.function());
    Operand best = null;
    boolean constant = true;
    for (Operand next : arguments) {
      if (!allBasic(next.type, Basic::isOrdered)) {
        return fail(next.expression, "invalid argument: %s cannot be ordered", next);
      }
      if (best != null
          && (!checker.operators.match(best, next) || !Types.identical(best.type, next.type))) {
        return best.isInvalid() || next.isInvalid()
            ? null
            : fail(
                next.expression,
                "invalid argument: mismatched types %s (previous argument) and %s (type of %s)",
                best.type,
                next.type,
                next.expression);
      }
      constant &= next.isConstant();
      if (best == null
          || constant
              && Constants.compare(next.value, best.value) < 0 == (kind == Builtin.Kind.MIN)) {
        best = next;
      }
    }
    if (constant) {
      return Operand.constant(call, best.type, best.value);
    }
    Type type = Types.defaultType(best.type);
    arguments.forEach(argument -> checker.untyped.convert(argument, type));
    return Operand.value(call, type);
  }

  private @Nullable Operand make(Call call) {
    List<Expression> arguments = call.arguments();
    Type type = checker.types.valueType(arguments.getFirst());
    long[] sizes = new long[arguments.size()];
    for (int i = 1; i < sizes.length; i++) {
      sizes[i] = checker.indexing.bound(arguments.get(i), Indexing.UNKNOWN);
    }
    Type core = Types.coreType(type);
    Predicate<Type> makeable =
        each -> each instanceof Slice || each instanceof MapType || each instanceof Channel;
    if (core == Basic.INVALID) {
      return null;
    }
    if (core == null || !makeable.test(core)) {
      boolean mixed =
          specificTypes(type).stream().allMatch(each -> makeable.test(each.underlying()));
      String reason = mixed ? whyNoCoreType(type) : "type must be slice, map, or channel";
      return fail(
          arguments.getFirst(),
          "invalid argument: cannot make %s: %s",
          arguments.getFirst(),
          reason);
    }
    int least = core instanceof Slice ? 2 : 1;
    if (sizes.length < least || sizes.length > least + 1) {
      return fail(
          call,
          "invalid operation: %s expects %s or %s arguments; found %s",
          call,
          least,
          least + 1,
          sizes.length);
    }
    if (sizes.length == 3 && sizes[2] >= 0 && sizes[1] > sizes[2]) {
      error(arguments.get(1), "invalid argument: length and capacity swapped");
    }
    if (core instanceof Slice slice) {
      checker.limits.noteAllocation(call, slice.element());
    }
    return Operand.value(call, type);
  }

  private @Nullable Operand allocate(Call call) {
    Expression argument = call.arguments().getFirst();
    Operand operand = checker.expressions.valueOrType(argument);
    if (operand.mode == Mode.TYPE) {
      checker.types.requireValueType(argument, operand.type);
    } else if (checker.assignability.assignDefault(operand, "argument to new")) {
      require(Syntax.start(call), 26, "new(%s)", argument);
    } else {
      return null;
    }
    checker.limits.noteAllocation(call, operand.type);
    return Operand.value(call, new Pointer(operand.type));
  }
}
