package jgo.compile.lower;

import java.util.List;
import java.util.function.Supplier;
import jgo.compile.ssa.BoundsKind;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import org.jspecify.annotations.Nullable;

/** Operations on slices, and the indexing and slicing that strings and arrays share with them. */
final class Slices {
  private Slices() {}

  /** Checks an index against a length, and returns it as a word. */
  static Value checkedIndex(Emitter emitter, Operand index, Value length) {
    Value word = narrow(emitter, BoundsKind.INDEX, index, length);
    boolean known =
        word instanceof Value.Literal at
            && length instanceof Value.Literal limit
            && Long.compareUnsigned(at.bits, limit.bits) < 0;
    if (!known) {
      check(emitter, BoundsKind.INDEX, index, word, length);
    }
    return word;
  }

  /** Slices a slice, a string, or a pointer to an array. Absent bounds are null. */
  static Operand slice(
      Emitter emitter,
      Shape result,
      Operand whole,
      @Nullable Operand low,
      @Nullable Operand high,
      @Nullable Operand maximum) {
    boolean isSlice = whole.shape().underlying() instanceof Slice;
    Value length =
        whole.shape().underlying() instanceof Pointer
            ? emitter.word(emitter.follow(whole).shape().length())
            : whole.part(1);
    Value limit = isSlice ? whole.part(2) : length;
    if (isSlice && (low != null || high != null)) {
      limit = emitter.apply(Op.CAPACITY, limit, length);
    }
    BoundsKind highKind = isSlice ? BoundsKind.SLICE_HIGH_CAPACITY : BoundsKind.SLICE_HIGH_LENGTH;
    BoundsKind lowKind = BoundsKind.SLICE_LOW;
    if (maximum != null) {
      BoundsKind kind =
          isSlice ? BoundsKind.SLICE3_MAXIMUM_CAPACITY : BoundsKind.SLICE3_MAXIMUM_LENGTH;
      limit = bound(emitter, kind, maximum, limit);
      highKind = BoundsKind.SLICE3_HIGH;
      lowKind = BoundsKind.SLICE3_LOW;
    }
    length = high == null ? length : bound(emitter, highKind, high, limit);
    Value start = low == null ? emitter.word(0) : bound(emitter, lowKind, low, length);
    boolean isString = result.basic().isString();
    Value data = whole.scalar();

    if (!start.isLiteral(0)) {
      length = emitter.apply(Op.SUBTRACT, length, start);
      limit = isString ? length : emitter.apply(Op.SUBTRACT, limit, start);
      // An empty rest must not point past the array, or it would keep the next object alive.
      Value distance = emitter.times(start, result.element().size());
      data = emitter.apply(Op.POINTER_ADD, data, emitter.apply(Op.SLICE_OFFSET, distance, limit));
    }
    data = emitter.asAddress(result.scalar(), data);
    return isString ? Operand.of(result, data, length) : Operand.of(result, data, length, limit);
  }

  /** Returns a slice of a new array that holds some elements. */
  static Operand literal(Emitter emitter, Shape shape, Operand array, Supplier<String> subject) {
    Value data = emitter.allocate(array.shape(), Value.Allocation.Purpose.OBJECT, subject);
    Value length = emitter.word(array.shape().length());
    return Operand.of(shape, emitter.initialize(data, array), length, length);
  }

  /**
   * Appends elements. If the result goes back to the memory that the slice came from, that is
   * {@code home}, and only what changed is stored there.
   */
  static Operand append(
      Emitter emitter, Operand slice, List<Operand> elements, Place.@Nullable Memory home) {
    Operand longer = extend(emitter, slice, emitter.word(elements.size()), home, true);
    Shape element = slice.shape().element();
    for (int i = 0; i < elements.size(); i++) {
      Value index = emitter.apply(Op.ADD, longer.part(1), emitter.word(i - elements.size()));
      emitter.write(emitter.element(element, longer.part(0), 0, index), elements.get(i));
    }
    return longer;
  }

  /** Appends a slice or a string. */
  static Operand appendAll(
      Emitter emitter, Operand slice, Operand more, Place.@Nullable Memory home) {
    Value count = more.part(1);
    Operand longer = extend(emitter, slice, count, home, false);
    Shape element = slice.shape().element();
    copyElements(emitter, element, tail(emitter, longer, count), more.part(0), count);
    return longer;
  }

  /** Appends zero elements, for {@code append(s, make([]T, n)...)}. */
  static Operand appendZeros(
      Emitter emitter, Operand slice, Value count, Place.@Nullable Memory home) {
    emitter.panicIf(emitter.compare(Op.LESS, count, emitter.word(0)), "panicmakeslicelen");
    Operand longer = extend(emitter, slice, count, home, false);
    clear(emitter, slice.shape().element(), tail(emitter, longer, count), count);
    return longer;
  }

  static Value copy(Emitter emitter, Operand to, Operand from) {
    Value fewer = emitter.compare(Op.LESS, from.part(1), to.part(1));
    Value count = emitter.select(fewer, from.part(1), to.part(1));
    copyElements(emitter, to.shape().element(), to.part(0), from.part(0), count);
    return count;
  }

  static void clear(Emitter emitter, Shape element, Value data, Value count) {
    String name = element.hasPointers() ? "memclrHasPointers" : "memclrNoHeapPointers";
    emitter.ifThen(
        emitter.isNotZero(count),
        () -> emitter.callRuntime(name, data, emitter.times(count, element.size())));
  }

  private static void copyElements(
      Emitter emitter, Shape element, Value to, Value from, Value count) {
    if (element.hasPointers()) {
      emitter.callRuntime(
          "typedslicecopy", emitter.addressOf(element.descriptor()), to, count, from, count);
    } else {
      emitter.callRuntime("memmove", to, from, emitter.times(count, element.size()));
    }
  }

  /** Returns the address of a slice's last elements, or its start if they are none. */
  private static Value tail(Emitter emitter, Operand slice, Value count) {
    Value start = emitter.apply(Op.SUBTRACT, slice.part(1), count);
    Value index = emitter.select(emitter.isZero(count), count, start);
    return emitter.apply(
        Op.POINTER_ADD, slice.part(0), emitter.times(index, slice.shape().element().size()));
  }

  private static Operand extend(
      Emitter emitter, Operand slice, Value count, Place.@Nullable Memory home, boolean listed) {
    Shape shape = slice.shape();
    int word = emitter.wordSize();
    Value length = emitter.apply(Op.ADD, slice.part(1), count);
    Place result = emitter.variable(shape);
    emitter.write(result, Operand.of(shape, slice.part(0), length, slice.part(2)));
    emitter.ifThen(
        emitter.compare(Op.BELOW, slice.part(2), length),
        () -> {
          emitter.block().setCold(true);
          Value type = emitter.addressOf(shape.element().descriptor());
          String name = shape.element().hasPointers() ? "growslice" : "growslice__noPointers";
          Value[] grown =
              emitter.callRuntime(name, slice.part(0), length, slice.part(2), count, type);
          if (listed && shape.hasPointers()) {
            ((Value.Call) grown[0].operand(0)).appended = shape.element();
          }
          grown[0] = emitter.asAddress(shape.scalar(), grown[0]);
          emitter.write(result, Operand.of(shape, grown));
          if (home != null) {
            emitter.store(home.base(), home.offset() + 2L * word, grown[2]);
            emitter.store(home.base(), home.offset(), grown[0]);
          }
        });
    Operand longer = emitter.read(result);
    if (home != null) {
      emitter.store(home.base(), home.offset() + word, longer.part(1));
    }
    return longer;
  }

  private static Value bound(Emitter emitter, BoundsKind kind, Operand bound, Value limit) {
    Value word = narrow(emitter, kind, bound, limit);
    if (!word.isLiteral(0)) {
      check(emitter, kind, bound, word, limit);
    }
    return word;
  }

  /** Returns an index as a word, and panics if it needs two. */
  private static Value narrow(Emitter emitter, BoundsKind kind, Operand index, Value limit) {
    Value low = Conversions.toWord(emitter, index);
    if (Conversions.highWord(emitter, index) instanceof Value high) {
      String routine =
          "goPanicExtend" + kind.runtimeName() + (index.shape().basic().isUnsigned() ? "U" : "");
      emitter.panicIf(emitter.isNotZero(high), routine, high, low, limit);
    }
    return low;
  }

  private static void check(
      Emitter emitter, BoundsKind kind, Operand index, Value word, Value limit) {
    boolean signed =
        !index.shape().basic().isUnsigned() && index.shape().size() <= emitter.wordSize();
    emitter.add(new Value.BoundsCheck(kind, signed, word, limit));
  }
}
