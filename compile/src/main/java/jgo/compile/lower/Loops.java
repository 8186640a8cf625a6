package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Statement;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.MapType;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import org.jspecify.annotations.Nullable;

/** Lowers for statements. */
final class Loops {
  private static final int FIRST_MULTIBYTE_RUNE = 0x80;

  private final Lowering lowering;
  private final Emitter emitter;

  Loops(Lowering lowering) {
    this.lowering = lowering;
    this.emitter = lowering.emitter;
  }

  void loop(Statement.Loop loop) {
    // Only a variable whose address can be kept shows that each iteration has its own.
    List<Local> fresh = loop.fresh().stream().filter(lowering::mayEscape).toList();
    List<Place> carriers =
        fresh.stream().map(local -> emitter.variable(lowering.shape(local.type()))).toList();
    carry(fresh, carriers);
    int again = emitter.variable(emitter.bool(false));
    Block head = emitter.newBlock();
    emitter.continueAt(head);
    if (!fresh.isEmpty()) {
      for (int i = 0; i < fresh.size(); i++) {
        lowering.define(fresh.get(i), emitter.read(carriers.get(i)));
      }
      emitter.ifThen(emitter.get(again), () -> lowering.statements.lower(loop.post()));
    }
    Block body = emitter.newBlock();
    Block done = lowering.label(loop.breakLabel());
    if (loop.condition() == null) {
      emitter.jump(body);
    } else {
      lowering.expressions.branch(loop.condition(), body, done);
    }
    emitter.enter(body);
    lowering.statements.lower(loop.body());
    emitter.continueAt(lowering.label(loop.continueLabel()));
    emitter.at(loop.position());
    if (fresh.isEmpty()) {
      lowering.statements.lower(loop.post());
    } else {
      carry(fresh, carriers);
      emitter.set(again, emitter.bool(true));
    }
    emitter.jump(head);
    emitter.enter(done);
  }

  void range(Statement.Range range) {
    Expression source = range.operand();
    Shape shape = lowering.shape(source);
    if (source instanceof Expression.Convert(_, _, Expression text)
        && lowering.shape(text).basic().isString()
        && lowering.expressions.isBytes(source)) {
      // Nothing can change the bytes, so they need no copy.
      Operand string = lowering.expressions.evaluate(text);
      overSlice(range, Operand.of(shape, string.part(0), string.part(1), string.part(1)));
      return;
    }
    if (shape.underlying() instanceof Array || shape.underlying() instanceof Pointer) {
      overArray(range, shape);
      return;
    }
    Operand operand = lowering.expressions.evaluate(source);
    emitter.at(range.position());
    switch (shape.underlying()) {
      case Slice _ -> overSlice(range, operand);
      case MapType _ -> overMap(range, operand);
      case Channel _ -> overChannel(range, operand);
      case Basic.STRING -> overString(range, operand);
      default -> count(range, operand, null);
    }
  }

  private void carry(List<Local> fresh, List<Place> carriers) {
    for (int i = 0; i < fresh.size(); i++) {
      emitter.write(carriers.get(i), emitter.read(lowering.storage(fresh.get(i))));
    }
  }

  private void overArray(Statement.Range range, Shape shape) {
    boolean pointer = shape.underlying() instanceof Pointer;
    Shape array = pointer ? shape.element() : shape;
    Operand operand = range.evaluated() ? lowering.expressions.evaluate(range.operand()) : null;
    emitter.at(range.position());
    Operand length = integer(emitter.word(array.length()));
    if (range.value() instanceof Expression.Blank || array.length() == 0) {
      count(range, length, _ -> emitter.zero(array.element()));
      return;
    }
    Value data =
        pointer ? emitter.follow(operand).base() : emitter.readable(emitter.snapshot(operand));
    count(range, length, index -> emitter.read(emitter.element(array.element(), data, 0, index)));
  }

  private void overSlice(Statement.Range range, Operand slice) {
    Shape element = slice.shape().element();
    if (onlyClears(range)) {
      Slices.clear(emitter, element, slice.part(0), slice.part(1));
      return;
    }
    count(
        range,
        integer(slice.part(1)),
        index -> emitter.read(emitter.element(element, slice.part(0), 0, index)));
  }

  /** Recognizes {@code for i := range s { s[i] = zero }}. */
  private boolean onlyClears(Statement.Range range) {
    return range.key() instanceof Expression.Define(_, Local index)
        && range.value() instanceof Expression.Blank
        && range.body().size() == 1
        && range.body().getFirst() instanceof Statement.Assign(_, var targets, var values)
        && targets.size() == 1
        && targets.getFirst() instanceof Expression.Index element
        && element.index() instanceof Expression.LocalVariable(_, Local used)
        && used == index
        && lowering.statements.isSameVariable(element.operand(), range.operand())
        && isZero(values.getFirst(), lowering.shape(element));
  }

  private boolean isZero(Expression value, Shape element) {
    return value instanceof Expression.Zero && value.type() == Basic.UNTYPED_NIL
        || lowering.shape(value) == element && StaticData.isZero(value, element);
  }

  /** Counts from zero up to a limit. The elements give the second value, if there is one. */
  private void count(
      Statement.Range range,
      Operand limit,
      java.util.function.@Nullable Function<Value, Operand> elements) {
    Scalar type = limit.scalar().type();
    int counter = emitter.variable(emitter.literal(type, 0));
    Op less = limit.shape().basic().isUnsigned() ? Op.BELOW : Op.LESS;
    iterate(
        range,
        () -> emitter.compare(less, emitter.get(counter), limit.scalar()),
        () -> Operand.of(limit.shape(), emitter.get(counter)),
        () -> elements.apply(emitter.get(counter)),
        () ->
            emitter.set(
                counter, emitter.apply(Op.ADD, emitter.get(counter), emitter.literal(type, 1))));
  }

  private void overString(Statement.Range range, Operand string) {
    int index = emitter.variable(emitter.word(0));
    int next = emitter.variable(emitter.word(0));
    int rune = emitter.variable(emitter.literal(Scalar.I32, 0));
    Supplier<Operand> decode =
        () -> {
          Value at = emitter.get(index);
          Value first =
              emitter.load(Scalar.I8, emitter.apply(Op.POINTER_ADD, string.part(0), at), 0);
          emitter.set(rune, emitter.resize(first, Scalar.I32, false));
          emitter.set(next, emitter.apply(Op.ADD, at, emitter.word(1)));
          Value ascii = emitter.literal(Scalar.I32, FIRST_MULTIBYTE_RUNE);
          emitter.ifThen(
              emitter.compare(Op.BELOW_OR_EQUAL, ascii, emitter.get(rune)),
              () -> {
                emitter.block().setCold(true);
                Value[] wide =
                    emitter.callRuntime("decoderune", string.part(0), string.part(1), at);
                emitter.set(rune, wide[0]);
                emitter.set(next, wide[1]);
              });
          return integer(at);
        };
    iterate(
        range,
        () -> emitter.compare(Op.BELOW, emitter.get(index), string.part(1)),
        decode,
        () -> Operand.of(emitter.shape(Basic.INT32), emitter.get(rune)),
        () -> emitter.set(index, emitter.get(next)));
  }

  private void overMap(Statement.Range range, Operand map) {
    Shape shape = map.shape();
    Value iterator = emitter.temporary(emitter.layouts.mapIterator());
    emitter.callRuntime("mapIterStart", emitter.descriptor(shape), map.scalar(), iterator);
    Supplier<Value> key = () -> emitter.load(Scalar.POINTER, iterator, 0);
    Supplier<Value> element = () -> emitter.load(Scalar.POINTER, iterator, emitter.wordSize());
    iterate(
        range,
        () -> emitter.isNotZero(key.get()),
        () -> emitter.read(new Place.Memory(shape.key(), key.get(), 0)),
        () -> emitter.read(new Place.Memory(shape.element(), element.get(), 0)),
        () -> emitter.callRuntime("mapIterNext", iterator));
  }

  private void overChannel(Statement.Range range, Operand channel) {
    List<Operand> received = new ArrayList<>();
    Supplier<Value> receive =
        () -> {
          received.addAll(Channels.receive(emitter, channel, true));
          return received.getLast().scalar();
        };
    iterate(range, receive, received::getFirst, received::getLast, () -> {});
  }

  /** Builds the loop. The first value is always asked for, and the second only if it is used. */
  private void iterate(
      Statement.Range range,
      Supplier<Value> goesOn,
      Supplier<Operand> first,
      Supplier<Operand> second,
      Runnable step) {
    Block head = emitter.newBlock();
    Block done = lowering.label(range.breakLabel());
    emitter.continueAt(head);
    emitter.require(goesOn.get(), done);
    Operand key = first.get();
    if (range.value() instanceof Expression.Blank) {
      lowering.statements.assign(List.of(range.key()), List.of(key));
    } else {
      lowering.statements.assign(List.of(range.key(), range.value()), List.of(key, second.get()));
    }
    lowering.statements.lower(range.body());
    emitter.continueAt(lowering.label(range.continueLabel()));
    emitter.at(range.position());
    step.run();
    emitter.jump(head);
    emitter.enter(done);
  }

  private Operand integer(Value word) {
    return Operand.of(emitter.shape(Basic.INT), word);
  }
}
