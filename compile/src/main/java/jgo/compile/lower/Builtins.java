package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.types.Array;
import jgo.compile.types.Builtin;
import jgo.compile.types.Channel;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import org.jspecify.annotations.Nullable;

/** One call of a built-in function. */
final class Builtins {
  private final Lowering lowering;
  private final Emitter emitter;
  private final Expressions expressions;
  private final Expression.BuiltinCall call;

  Builtins(Lowering lowering, Expression.BuiltinCall call) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
    this.expressions = lowering.expressions;
    this.call = call;
  }

  /** Evaluates the arguments, which have not been advanced, and makes the call. */
  List<Operand> perform() {
    Operand result =
        switch (call.builtin()) {
          case APPEND -> append(null);
          case LEN, CAP -> result(measure());
          case UNSAFE_SIZEOF -> result(emitter.word(lowering.shape(first()).size()));
          case UNSAFE_ALIGNOF -> result(emitter.word(lowering.shape(first()).alignment()));
          case UNSAFE_OFFSETOF -> result(emitter.word(offsetOf(first())));
          default -> apply(evaluateArguments());
        };
    return result == null ? List.of() : List.of(result);
  }

  /**
   * Performs an append. A {@code target} is the variable that is both its first argument and where
   * its result goes; then this stores the result too.
   */
  Operand append(@Nullable Expression target) {
    List<Expression> rest = call.arguments().subList(1, call.arguments().size());
    Expression zeros = call.spread() ? lengthOfMake(rest.getFirst()) : null;
    expressions.advance(first());
    (zeros == null ? rest : List.of(zeros)).forEach(expressions::advance);
    Place place = target == null ? null : lowering.places.locate(target);
    Place.Memory home = place instanceof Place.Memory memory ? memory : null;
    Operand slice =
        place == null ? expressions.value(first(), lowering.shape(call)) : emitter.read(place);
    Operand longer;
    if (zeros != null) {
      Value count = Conversions.toSize(emitter, expressions.value(zeros));
      emitter.at(call.position());
      longer = Slices.appendZeros(emitter, slice, count, home);
    } else if (call.spread()) {
      Operand more = sourceOfCopy(rest.getFirst(), slice.shape());
      emitter.at(call.position());
      longer = Slices.appendAll(emitter, slice, more, home);
    } else {
      List<Operand> elements = new ArrayList<>();
      for (Expression each : rest) {
        Operand element = expressions.value(each, slice.shape().element());
        elements.add(rest.size() > 1 ? emitter.snapshot(element) : element);
      }
      emitter.at(call.position());
      longer = rest.isEmpty() ? slice : Slices.append(emitter, slice, elements, home);
    }
    if (place != null && home == null) {
      emitter.write(place, longer);
    }
    return longer;
  }

  private Operand sourceOfCopy(Expression source, Shape slice) {
    return source instanceof Expression.Zero ? emitter.zero(slice) : expressions.borrowed(source);
  }

  private static @Nullable Expression lengthOfMake(Expression expression) {
    return expression instanceof Expression.BuiltinCall make
            && make.builtin() == Builtin.Kind.MAKE
            && make.arguments().size() == 1
        ? make.arguments().getFirst()
        : null;
  }

  private Value measure() {
    boolean length = call.builtin() == Builtin.Kind.LEN;
    Shape shape = lowering.shape(first());
    if (length
        && first() instanceof Expression.Convert(_, _, Expression text)
        && lowering.shape(text).basic().isString()
        && shape.underlying() instanceof Slice) {
      Operand string = expressions.evaluate(text);
      return shape.element().size() == 1
          ? string.part(1)
          : emitter.callRuntime("countrunes", string.values())[0];
    }
    expressions.advance(first());
    Operand value = expressions.borrowed(first());
    emitter.at(call.position());
    return switch (shape.underlying()) {
      case Array array -> emitter.word(array.length());
      case Pointer _ -> emitter.word(shape.element().length());
      case MapType _ -> Maps.length(emitter, value);
      case Channel _ -> emitter.callRuntime(length ? "chanlen" : "chancap", value.scalar())[0];
      default -> value.part(length ? 1 : 2);
    };
  }

  private long offsetOf(Expression selector) {
    return selector instanceof Expression.Field(_, _, Expression struct, int index)
        ? offsetOf(struct) + lowering.shape(struct).offsetOf(index)
        : 0;
  }

  private List<Operand> evaluateArguments() {
    expressions.advanceOperands(call);
    List<Operand> values = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      values.add(
          switch (call.builtin()) {
            case COPY -> sourceOfCopy(argument, lowering.shape(first()));
            case DELETE ->
                values.isEmpty()
                    ? expressions.value(argument)
                    : expressions.lookupKey(argument, values.getFirst().shape().key());
            default -> expressions.value(argument);
          });
    }
    emitter.at(call.position());
    return values;
  }

  private @Nullable Operand apply(List<Operand> values) {
    return switch (call.builtin()) {
      case MAKE -> make(values);
      case NEW -> {
        Shape element = lowering.shape(call).element();
        Operand value = values.isEmpty() ? emitter.zero(element) : values.getFirst();
        Supplier<String> subject = () -> "new(" + element + ")";
        Value address = emitter.allocate(element, Value.Allocation.Purpose.OBJECT, subject);
        yield address(emitter.initialize(address, value));
      }
      case COPY -> result(Slices.copy(emitter, values.getFirst(), values.getLast()));
      case COMPLEX -> result(values.getFirst().scalar(), values.getLast().scalar());
      case REAL -> result(values.getFirst().part(0));
      case IMAG -> result(values.getFirst().part(1));
      case MIN, MAX -> {
        boolean greatest = call.builtin() == Builtin.Kind.MAX;
        yield values.stream()
            .reduce((x, y) -> Arithmetic.extreme(emitter, greatest, x, y))
            .orElseThrow();
      }
      case RECOVER -> result(emitter.callRuntime("gorecover"));
      case UNSAFE_ADD -> {
        Value distance = Conversions.toWord(emitter, values.getLast());
        yield result(emitter.apply(Op.POINTER_ADD, values.getFirst().scalar(), distance));
      }
      case UNSAFE_SLICE_DATA, UNSAFE_STRING_DATA -> result(values.getFirst().part(0));
      case UNSAFE_SLICE, UNSAFE_STRING -> span(values.getFirst().scalar(), values.getLast());
      default -> {
        act(values);
        yield null;
      }
    };
  }

  private void act(List<Operand> values) {
    switch (call.builtin()) {
      case PRINT, PRINTLN ->
          Printing.print(emitter, call.arguments(), values, call.builtin() == Builtin.Kind.PRINTLN);
      case PANIC -> {
        Shape any = emitter.shape(Interface.EMPTY);
        emitter.panic("gopanic", Conversions.convert(emitter, values.getFirst(), any).values());
      }
      case CLOSE -> emitter.callRuntime("closechan", values.getFirst().scalar());
      case DELETE -> Maps.delete(emitter, values.getFirst(), values.getLast());
      case CLEAR -> {
        Operand value = values.getFirst();
        if (value.shape().underlying() instanceof MapType) {
          emitter.callRuntime("mapclear", emitter.descriptor(value.shape()), value.scalar());
        } else {
          Slices.clear(emitter, value.shape().element(), value.part(0), value.part(1));
        }
      }
      default -> throw new IllegalArgumentException(call.builtin() + " has a result");
    }
  }

  private Operand make(List<Operand> values) {
    Shape shape = lowering.shape(call);
    List<Value> sizes = values.stream().map(size -> Conversions.toSize(emitter, size)).toList();
    Value length = sizes.isEmpty() ? emitter.word(0) : sizes.getFirst();
    if (shape.underlying() instanceof MapType) {
      return Maps.make(emitter, shape, length);
    }
    if (shape.underlying() instanceof Channel) {
      return result(emitter.callRuntime("makechan", emitter.descriptor(shape), length));
    }
    Value data =
        emitter.add(
            new Value.Allocation(
                Op.MAKE_SLICE,
                shape.element(),
                Value.Allocation.Purpose.OBJECT,
                () -> "make(" + shape + ", ...)",
                length,
                sizes.getLast()));
    return result(emitter.asAddress(shape.scalar(), data), length, sizes.getLast());
  }

  /** Makes a slice or string of some memory, which must fit between its address and the top. */
  private Operand span(Value data, Operand count) {
    Shape shape = lowering.shape(call);
    boolean string = shape.basic().isString();
    String panic = string ? "panicunsafestring" : "panicunsafeslice";
    Value length = Conversions.toSize(emitter, count);
    long size = Math.max(shape.element().size(), 1);
    long most = size == 1 ? -1L >>> 1 : Long.divideUnsigned(-1L, size);
    Value limit = emitter.word(most >>> Long.SIZE - emitter.word().bits());
    emitter.panicIf(emitter.compare(Op.BELOW, limit, length), panic + "len");
    Value room = emitter.apply(Op.NEGATE, emitter.asAddress(emitter.word(), data));
    Value tooLong =
        shape.element().size() == 0
            ? emitter.apply(Op.AND, emitter.isZero(data), emitter.isNotZero(length))
            : emitter.compare(Op.BELOW, room, emitter.times(length, size));
    emitter.ifThen(
        tooLong,
        () -> {
          emitter.block().setCold(true);
          emitter.panicIf(emitter.isZero(data), panic + "nilptr");
          emitter.panic(panic + "len");
        });
    return string ? result(data, length) : result(data, length, length);
  }

  private Expression first() {
    return call.arguments().getFirst();
  }

  private Operand address(Value address) {
    return result(emitter.asAddress(lowering.shape(call).scalar(), address));
  }

  private Operand result(Value... values) {
    return Operand.of(lowering.shape(call), values);
  }
}
