package jgo.compile.lower;

import java.util.List;
import java.util.OptionalLong;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;

/** Operations on strings. */
final class Strings {
  /** The length, in bytes or runes, of the buffers that the runtime's string functions take. */
  private static final int BUFFER_LENGTH = 32;

  private static final int LONGEST_COMPARED_IN_LINE = 16;
  private static final int MOST_SEPARATE_OPERANDS = 5;

  private Strings() {}

  static Operand constant(Emitter emitter, Shape shape, String bytes) {
    Value data = bytes.isEmpty() ? emitter.nil() : emitter.pointerTo(emitter.symbols.string(bytes));
    return Operand.of(shape, data, emitter.word(bytes.length()));
  }

  static Operand concatenate(Emitter emitter, Shape shape, List<Operand> operands) {
    Value buffer = buffer(emitter, Basic.UINT8);
    if (operands.size() <= MOST_SEPARATE_OPERANDS) {
      Operand[] each = operands.toArray(new Operand[0]);
      return Operand.of(
          shape, emitter.callRuntime("concatstring" + each.length, List.of(buffer), each));
    }
    return Operand.of(shape, callWithList(emitter, "concatstrings", buffer, operands));
  }

  /** Concatenates straight into a slice of bytes. */
  static Operand concatenateAsBytes(Emitter emitter, Shape shape, List<Operand> operands) {
    Value buffer = buffer(emitter, Basic.UINT8);
    return Operand.of(shape, callWithList(emitter, "concatbytes", buffer, operands));
  }

  /** Converts to a string from something else, or the other way. */
  static Operand convert(Emitter emitter, Operand value, Shape to) {
    Shape from = value.shape();
    if (from.basic().isInteger()) {
      Value rune = emitter.resize(value.scalar(), Scalar.I64, !from.basic().isUnsigned());
      Value buffer = emitter.buffer(emitter.shape(new Array(4, Basic.UINT8)));
      return Operand.of(to, emitter.callRuntime("intstring", buffer, rune));
    }
    if (to.basic().isString()) {
      Value buffer = buffer(emitter, Basic.UINT8);
      return Operand.of(
          to,
          from.element().size() == 1
              ? emitter.callRuntime("slicebytetostring", buffer, value.part(0), value.part(1))
              : emitter.callRuntime("slicerunetostring", List.of(buffer), value));
    }
    if (to.element().size() != 1) {
      List<Value> buffer = List.of(buffer(emitter, Basic.INT32));
      return Operand.of(to, emitter.callRuntime("stringtoslicerune", buffer, value));
    }
    if (value.part(1) instanceof Value.Literal length) {
      Shape array = to.element().arrayOf(length.bits);
      Value copy = emitter.allocate(array, Value.Allocation.Purpose.OBJECT, () -> "([]byte)(...)");
      if (length.bits > 0) {
        emitter.move(array, copy, value.part(0));
      }
      return Operand.of(to, copy, length, length);
    }
    List<Value> buffer = List.of(buffer(emitter, Basic.UINT8));
    return Operand.of(to, emitter.callRuntime("stringtoslicebyte", buffer, value));
  }

  static void requireEqual(Emitter emitter, Operand left, Operand right, Block different) {
    emitter.require(emitter.compare(Op.EQUAL, left.part(1), right.part(1)), different);
    boolean swap = left.part(1) instanceof Value.Literal;
    requireSameBytes(emitter, swap ? right : left, swap ? left : right, different);
  }

  /** Compares strings that are known to have one length. Any constant is on the right. */
  static void requireSameBytes(Emitter emitter, Operand left, Operand right, Block different) {
    if (!(right.part(1) instanceof Value.Literal length)
        || length.bits > LONGEST_COMPARED_IN_LINE) {
      Value same = emitter.callRuntime("memequal", left.part(0), right.part(0), right.part(1))[0];
      emitter.require(same, different);
      return;
    }
    for (long at = 0; at < length.bits; ) {
      int width = Comparisons.widestLoad(emitter, length.bits - at);
      Value first = bytesAt(emitter, left, at, width);
      emitter.require(
          emitter.compare(Op.EQUAL, first, bytesAt(emitter, right, at, width)), different);
      at += width;
    }
  }

  private static Value bytesAt(Emitter emitter, Operand string, long offset, int width) {
    OptionalLong known =
        string.part(0) instanceof Value.Address address
            ? address.global.bitsAt(offset, width)
            : OptionalLong.empty();
    return known.isPresent()
        ? emitter.literal(Scalar.integer(width), known.getAsLong())
        : emitter.load(Scalar.integer(width), string.part(0), offset);
  }

  private static Value[] callWithList(
      Emitter emitter, String name, Value buffer, List<Operand> operands) {
    Value list = emitter.readable(Operand.arrayOf(operands));
    Value count = emitter.word(operands.size());
    return emitter.callRuntime(name, buffer, list, count, count);
  }

  private static Value buffer(Emitter emitter, Basic element) {
    return emitter.buffer(emitter.shape(new Array(BUFFER_LENGTH, element)));
  }
}
