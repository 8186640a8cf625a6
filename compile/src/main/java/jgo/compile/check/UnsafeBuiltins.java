package jgo.compile.check;

import java.util.List;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Builtin;
import jgo.compile.types.Pointer;
import jgo.compile.types.Sizes;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import org.jspecify.annotations.Nullable;

/** Calls of the functions of package unsafe. */
final class UnsafeBuiltins extends Rules {
  private static final Pointer BYTE_POINTER = new Pointer(Universe.BYTE);

  UnsafeBuiltins(Checker checker) {
    super(checker);
  }

  @Nullable Operand check(Call call, Builtin.Kind kind, List<Operand> arguments) {
    Operand first = arguments.getFirst();
    if (kind == Builtin.Kind.UNSAFE_SIZEOF || kind == Builtin.Kind.UNSAFE_ALIGNOF) {
      return measure(call, kind, first);
    }
    String name = "unsafe." + new Builtin(kind).name();
    require(
        Syntax.start(call),
        kind == Builtin.Kind.UNSAFE_ADD || kind == Builtin.Kind.UNSAFE_SLICE ? 17 : 20,
        name);
    Type core = Types.coreType(first.type);
    Type result =
        switch (kind) {
          case UNSAFE_ADD -> taking(first, Basic.UNSAFE_POINTER, name, Basic.UNSAFE_POINTER);
          case UNSAFE_STRING -> taking(first, BYTE_POINTER, name, Basic.STRING);
          case UNSAFE_STRING_DATA -> taking(first, Basic.STRING, name, BYTE_POINTER);
          case UNSAFE_SLICE ->
              core instanceof Pointer pointer
                  ? new Slice(pointer.element())
                  : fail(first.expression, "invalid argument: %s is not a pointer", first);
          case UNSAFE_SLICE_DATA ->
              core instanceof Slice slice
                  ? new Pointer(slice.element())
                  : fail(first.expression, "invalid argument: %s is not a slice", first);
          default -> throw new IllegalArgumentException(name);
        };
    boolean valid =
        result != null
            && (arguments.size() == 1
                || checker.indexing.requireInteger(
                    arguments.get(1), "length", kind == Builtin.Kind.UNSAFE_ADD));
    return valid ? Operand.value(call, result) : null;
  }

  private @Nullable Type taking(Operand argument, Type parameter, String name, Type result) {
    return checker.assignability.assign(argument, parameter, "argument to " + name) ? result : null;
  }

  private @Nullable Operand measure(Call call, Builtin.Kind kind, Operand operand) {
    boolean size = kind == Builtin.Kind.UNSAFE_SIZEOF;
    if (!checker.assignability.assignDefault(
            operand, size ? "argument to unsafe.Sizeof" : "argument to unsafe.Alignof")
        || !checker.recursiveTypes.isFinite(operand.type)) {
      return null;
    }
    if (hasVariableSize(operand.type)) {
      return Operand.value(call, Basic.UINTPTR);
    }
    Sizes sizes = checker.options.sizes();
    return amount(
        call, operand, size ? sizes.sizeOf(operand.type) : sizes.alignmentOf(operand.type));
  }

  private @Nullable Operand amount(Call call, Operand measured, long bytes) {
    return bytes == Sizes.TOO_LARGE
        ? fail(measured.expression, "%s is too large", measured)
        : Operand.constant(call, Basic.UINTPTR, IntConstant.of(bytes));
  }

  /** Whether the layout of a finite type depends on a type parameter. */
  static boolean hasVariableSize(Type type) {
    if (!Types.mentions(type, _ -> true)) {
      return false;
    }
    return switch (type.underlying()) {
      case TypeParameter _ -> true;
      case Array array -> hasVariableSize(array.element());
      case Struct struct ->
          struct.fields().stream().anyMatch(field -> hasVariableSize(field.type()));
      default -> false;
    };
  }

  @Nullable Operand offset(Call call) {
    Expression argument = call.arguments().getFirst();
    if (!(Syntax.unparen(argument) instanceof Selector selector)) {
      checker.expressions.use(argument);
      return fail(argument, "invalid argument: %s is not a selector expression", argument);
    }
    if (value(argument).isInvalid()) {
      return null;
    }
    Selection selection = checker.result.selectionOf(selector);
    if (selection == null || selection.kind() != Selection.Kind.FIELD) {
      return fail(
          argument,
          selection == null
              ? "invalid argument: %s is not a selector expression"
              : "invalid argument: %s is a method value",
          argument);
    }
    Type base =
        selection.receiver().underlying() instanceof Pointer pointer
            ? pointer.element()
            : selection.receiver();
    if (!checker.recursiveTypes.isFinite(base)) {
      return null;
    }
    boolean variable = hasVariableSize(base);
    int[] path = selection.member().path();
    Type owner = base;
    long offset = 0;
    for (int step = 0; step <= path.length; step++) {
      if (!(owner.underlying() instanceof Struct struct)) {
        return fail(
            argument,
            "invalid argument: field %s is embedded via a pointer in %s",
            selector.member(),
            base);
      }
      int index = step < path.length ? path[step] : selection.member().index();
      long part = variable ? 0 : checker.options.sizes().offsetOf(struct, index);
      offset = offset < 0 || part < 0 || offset + part < 0 ? Sizes.TOO_LARGE : offset + part;
      owner = struct.fields().get(index).type();
    }
    return variable
        ? Operand.value(call, Basic.UINTPTR)
        : amount(call, checker.result.operands.get(selector.operand().id()), offset);
  }
}
