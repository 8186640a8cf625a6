package jgo.compile.lower;

import java.util.Arrays;
import java.util.List;
import jgo.compile.ssa.BoundsKind;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Basic;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import org.jspecify.annotations.Nullable;

/** Conversions between concrete types, written or implied by an assignment. */
final class Conversions {
  private Conversions() {}

  static Operand convert(Emitter emitter, Operand value, Shape to) {
    Shape from = value.shape();
    if (from == to) {
      return value;
    }
    if (from.basic() == Basic.UNTYPED_NIL) {
      return emitter.zero(to);
    }
    if (to.isInterface()) {
      return Interfaces.convert(emitter, value, to);
    }
    if (from.basic().isNumeric() && to.basic().isNumeric()) {
      return number(emitter, value, to);
    }
    if (from.basic().isString() != to.basic().isString()) {
      return Strings.convert(emitter, value, to);
    }
    if (from.underlying() instanceof Slice && !(to.underlying() instanceof Slice)) {
      return sliceToArray(emitter, value, to);
    }
    return switch (value) {
      case Operand.Stored(_, Value address, boolean owned) ->
          new Operand.Stored(to, address, owned);
      case Operand.Pieces(_, List<Operand.Piece> pieces) -> new Operand.Pieces(to, pieces);
      case Operand.Parts(_, Value[] values) -> {
        Value[] converted = new Value[values.length];
        Arrays.setAll(converted, i -> emitter.asAddress(to.parts().get(i).type(), values[i]));
        yield Operand.of(to, converted);
      }
    };
  }

  /** A written conversion rounds a float, which a fused multiplication and addition would not. */
  static Operand rounded(Emitter emitter, Operand value) {
    Basic type = value.shape().basic();
    if (!(type.isFloat() || type.isComplex())
        || !emitter.has(Op.FLOAT_UNFUSED, value.shape().scalar())) {
      return value;
    }
    Value[] values = new Value[value.values().length];
    Arrays.setAll(values, i -> emitter.apply(Op.FLOAT_UNFUSED, value.part(i)));
    return Operand.of(value.shape(), values);
  }

  /** Returns an integer of any type as a word, such as an index or a length. */
  static Value toWord(Emitter emitter, Operand integer) {
    return emitter.resize(integer.scalar(), emitter.word(), !integer.shape().basic().isUnsigned());
  }

  /** Returns a size of any type as a word, which is negative if the size does not fit. */
  static Value toSize(Emitter emitter, Operand integer) {
    Value word = toWord(emitter, integer);
    return highWord(emitter, integer) instanceof Value high
        ? emitter.select(emitter.isZero(high), word, emitter.word(-1))
        : word;
  }

  /** Returns the bits that {@link #toWord} drops, if the integer is wider than a word. */
  static @Nullable Value highWord(Emitter emitter, Operand integer) {
    Value whole = integer.scalar();
    if (whole.type().bits() <= emitter.word().bits()) {
      return null;
    }
    Value high = emitter.apply(Op.SHIFT_RIGHT_UNSIGNED, whole, emitter.word(emitter.word().bits()));
    return emitter.resize(high, emitter.word(), false);
  }

  private static Operand number(Emitter emitter, Operand value, Shape to) {
    Basic source = value.shape().basic();
    Scalar type = to.scalar();
    Value x = value.scalar();
    if (source.isInteger()) {
      return Operand.of(
          to,
          type.isFloat()
              ? integerToFloat(emitter, x, source.isUnsigned(), type)
              : emitter.resize(x, type, !source.isUnsigned()));
    }
    if (type.isInteger()) {
      return Operand.of(to, floatToInteger(emitter, x, type, to.basic().isUnsigned()));
    }
    Value[] values = new Value[value.values().length];
    Arrays.setAll(values, i -> Arithmetic.resizeFloat(emitter, value.part(i), type));
    return Operand.of(to, values);
  }

  private static Value integerToFloat(Emitter emitter, Value x, boolean unsigned, Scalar type) {
    boolean narrowWords = emitter.word() == Scalar.I32;
    if (narrowWords && x.type() == Scalar.I64) {
      return emitter.callRuntime((unsigned ? "uint64" : "int64") + "tofloat" + type.bits(), x)[0];
    }
    if (unsigned
        && x.type().bits() >= Integer.SIZE
        && emitter.has(Op.UNSIGNED_TO_FLOAT, x.type())) {
      return emitter.emit(Op.UNSIGNED_TO_FLOAT, type, x);
    }
    if (narrowWords && unsigned && x.type() == Scalar.I32) {
      // Moved into the signed range and back, which a float64 does exactly.
      Value signed = emitter.apply(Op.XOR, x, emitter.word(Integer.MIN_VALUE));
      Value half = emitter.literal(Scalar.F64, Double.doubleToLongBits(0x1p31));
      Value exact =
          emitter.apply(Op.FLOAT_ADD, emitter.emit(Op.INTEGER_TO_FLOAT, Scalar.F64, signed), half);
      return Arithmetic.resizeFloat(emitter, exact, type);
    }
    if (!unsigned || x.type() != Scalar.I64) {
      Scalar wide = x.type().bits() + (unsigned ? 1 : 0) > Integer.SIZE ? Scalar.I64 : Scalar.I32;
      return emitter.emit(Op.INTEGER_TO_FLOAT, type, emitter.resize(x, wide, !unsigned));
    }
    Value one = emitter.literal(Scalar.I64, 1);
    return emitter.choose(
        emitter.compare(Op.LESS_OR_EQUAL, emitter.literal(Scalar.I64, 0), x),
        type,
        () -> emitter.emit(Op.INTEGER_TO_FLOAT, type, x),
        () -> {
          // Halve it, keeping the lost bit as a sticky one so that rounding is unchanged.
          Value half = emitter.apply(Op.SHIFT_RIGHT_UNSIGNED, x, one);
          Value odd = emitter.apply(Op.OR, half, emitter.apply(Op.AND, x, one));
          Value converted = emitter.emit(Op.INTEGER_TO_FLOAT, type, odd);
          return emitter.apply(Op.FLOAT_ADD, converted, converted);
        });
  }

  private static Value floatToInteger(Emitter emitter, Value x, Scalar type, boolean unsigned) {
    boolean narrowWords = emitter.word() == Scalar.I32;
    boolean direct =
        unsigned && type.bits() >= Integer.SIZE && emitter.has(Op.FLOAT_TO_UNSIGNED, type);
    if (narrowWords && (type == Scalar.I64 || (type == Scalar.I32 && unsigned && !direct))) {
      String name = (unsigned ? "float64touint" : "float64toint") + type.bits();
      return emitter.callRuntime(name, Arithmetic.resizeFloat(emitter, x, Scalar.F64))[0];
    }
    if (direct) {
      return emitter.emit(Op.FLOAT_TO_UNSIGNED, type, x);
    }
    if (!unsigned || type != Scalar.I64) {
      Scalar wide = type.bits() + (unsigned ? 1 : 0) > Integer.SIZE ? Scalar.I64 : Scalar.I32;
      return emitter.resize(emitter.emit(Op.FLOAT_TO_INTEGER, wide, x), type, true);
    }
    long limitBits =
        x.type() == Scalar.F32 ? Float.floatToIntBits(0x1p63f) : Double.doubleToLongBits(0x1p63);
    Value limit = emitter.literal(x.type(), limitBits);
    return emitter.choose(
        emitter.compare(Op.FLOAT_LESS, x, limit),
        type,
        () -> emitter.emit(Op.FLOAT_TO_INTEGER, type, x),
        () -> {
          Value excess = emitter.apply(Op.FLOAT_SUBTRACT, x, limit);
          Value low = emitter.emit(Op.FLOAT_TO_INTEGER, type, excess);
          return emitter.apply(Op.OR, low, emitter.literal(type, Long.MIN_VALUE));
        });
  }

  private static Operand sliceToArray(Emitter emitter, Operand slice, Shape to) {
    boolean pointer = to.underlying() instanceof Pointer;
    Value length = emitter.word((pointer ? to.element() : to).length());
    emitter.add(new Value.BoundsCheck(BoundsKind.SLICE_TO_ARRAY, true, length, slice.part(1)));
    return pointer
        ? Operand.of(to, emitter.asAddress(to.scalar(), slice.part(0)))
        : emitter.read(new Place.Memory(to, slice.part(0), 0));
  }
}
