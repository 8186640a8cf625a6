package jgo.compile.lower;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.compile.symbols.Shape;
import jgo.compile.tree.Operator;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Struct;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Equality and order. */
final class Comparisons {
  /** Up to this many words of plain memory are compared in line. */
  private static final int MOST_WORDS_IN_LINE = 4;

  private Comparisons() {}

  /** Applies one of the four ordering operators. */
  static Value order(Emitter emitter, Operator operator, Operand left, Operand right) {
    if (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL) {
      Operator mirrored = operator == Operator.GREATER ? Operator.LESS : Operator.LESS_OR_EQUAL;
      return order(emitter, mirrored, right, left);
    }
    boolean strict = operator == Operator.LESS;
    Basic basic = left.shape().basic();
    Op signed = strict ? Op.LESS : Op.LESS_OR_EQUAL;
    if (basic.isString()) {
      Value sign = emitter.callRuntime("cmpstring", List.of(), left, right)[0];
      return emitter.compare(signed, sign, emitter.word(0));
    }
    Op unsigned = strict ? Op.BELOW : Op.BELOW_OR_EQUAL;
    Op real = strict ? Op.FLOAT_LESS : Op.FLOAT_LESS_OR_EQUAL;
    Op op = basic.isFloat() ? real : basic.isUnsigned() ? unsigned : signed;
    return emitter.compare(op, left.scalar(), right.scalar());
  }

  static Value equal(Emitter emitter, Operand left, Operand right) {
    if (scalarEquality(emitter, left, right) instanceof Value direct) {
      return direct;
    }
    return emitter.truthOf(
        (yes, no) -> {
          requireEqual(emitter, left, right, no);
          emitter.jump(yes);
        });
  }

  /** Ends the block by going one way if two values are equal, and another if they are not. */
  static void branch(Emitter emitter, Operand left, Operand right, Block equal, Block different) {
    if (scalarEquality(emitter, left, right) instanceof Value direct) {
      emitter.branch(direct, equal, different);
    } else {
      requireEqual(emitter, left, right, different);
      emitter.jump(equal);
    }
  }

  /** Continues if two values, one assignable to the other, are equal; else goes to a block. */
  static void requireEqual(Emitter emitter, Operand left, Operand right, Block different) {
    Shape shape = left.shape();
    if (scalarEquality(emitter, left, right) instanceof Value direct) {
      emitter.require(direct, different);
    } else if (shape.isInterface() || right.shape().isInterface()) {
      boolean swap = !shape.isInterface();
      requireEqualInterface(emitter, swap ? right : left, swap ? left : right, different);
    } else if (shape.basic().isString()) {
      Strings.requireEqual(emitter, left, right, different);
    } else if (shape.basic().isComplex()) {
      for (int i = 0; i < 2; i++) {
        emitter.require(emitter.compare(Op.FLOAT_EQUAL, left.part(i), right.part(i)), different);
      }
    } else if (shape.isSplit()) {
      requireEqualMembers(emitter, emitter.placeOf(left), emitter.placeOf(right), different);
    } else if (shape.isPlainMemory()) {
      Value x = emitter.readable(left);
      requireEqualBytes(emitter, x, emitter.readable(right), 0, shape.size(), different);
    } else {
      Callee equality = emitter.functions.equality(shape);
      Value x = emitter.readable(left);
      emitter.require(emitter.call(equality, x, emitter.readable(right))[0], different);
    }
  }

  /** Compares two structs or arrays member by member, in order, since comparing one may panic. */
  static void requireEqualMembers(Emitter emitter, Place left, Place right, Block different) {
    Shape shape = left.shape();
    if (shape.size() == 0) {
      return;
    }
    if (shape.underlying() instanceof Array) {
      requireEqualElements(emitter, left, right, different);
      return;
    }
    // The bytes of strings cost most, so they wait for the other tests, up to one that may panic.
    List<Runnable> postponed = new ArrayList<>();
    for (int i = 0; i < shape.fields().size(); i++) {
      if (shape.declaredField(i).name().equals("_")) {
        continue;
      }
      if (!Types.isStrictlyComparable(shape.fields().get(i).type())) {
        postponed.forEach(Runnable::run);
        postponed.clear();
      }
      int last = lastOfPlainRun(shape, i);
      if (last > i && left instanceof Place.Memory x && right instanceof Place.Memory y) {
        long size = shape.offsetOf(last) + shape.fields().get(last).size() - shape.offsetOf(i);
        requireEqualBytes(
            emitter, emitter.address(x), emitter.address(y), shape.offsetOf(i), size, different);
        i = last;
      } else if (shape.fields().get(i).basic().isString()) {
        Operand x = emitter.read(left.field(i));
        Operand y = emitter.read(right.field(i));
        emitter.require(emitter.compare(Op.EQUAL, x.part(1), y.part(1)), different);
        postponed.add(() -> Strings.requireSameBytes(emitter, x, y, different));
      } else {
        requireEqual(emitter, emitter.read(left.field(i)), emitter.read(right.field(i)), different);
      }
    }
    postponed.forEach(Runnable::run);
  }

  /** Returns the size of the widest load that does not go past some bytes. */
  static int widestLoad(Emitter emitter, long bytes) {
    return (int) Math.min(emitter.wordSize(), Long.highestOneBit(bytes));
  }

  private static void requireEqualElements(
      Emitter emitter, Place left, Place right, Block different) {
    Shape element = left.shape().element();
    if (left instanceof Place.Memory x && right instanceof Place.Memory y) {
      emitter.repeat(
          emitter.word(x.shape().length()),
          index ->
              requireEqual(
                  emitter,
                  emitter.read(emitter.element(element, x.base(), x.offset(), index)),
                  emitter.read(emitter.element(element, y.base(), y.offset(), index)),
                  different));
    } else {
      Operand only = emitter.read(left.member(element, 0));
      requireEqual(emitter, only, emitter.read(right.member(element, 0)), different);
    }
  }

  private static int lastOfPlainRun(Shape struct, int first) {
    int last = first;
    while (last + 1 < struct.fields().size()
        && struct.fields().get(last).isPlainMemory()
        && struct.fields().get(last + 1).isPlainMemory()
        && !struct.declaredField(last + 1).name().equals("_")
        && struct.offsetOf(last) + struct.fields().get(last).size() == struct.offsetOf(last + 1)) {
      last++;
    }
    return last;
  }

  private static void requireEqualBytes(
      Emitter emitter, Value x, Value y, long start, long size, Block different) {
    if (size > (long) MOST_WORDS_IN_LINE * emitter.wordSize()) {
      Value first = emitter.offset(x, start);
      Value second = emitter.offset(y, start);
      emitter.require(
          emitter.callRuntime("memequal", first, second, emitter.word(size))[0], different);
      return;
    }
    for (long at = start; at < start + size; ) {
      int width = widestLoad(emitter, start + size - at);
      Scalar type = Scalar.integer(width);
      emitter.require(
          emitter.compare(Op.EQUAL, emitter.load(type, x, at), emitter.load(type, y, at)),
          different);
      at += width;
    }
  }

  /** Returns the result if one comparison decides it. Nil is told by the first part alone. */
  private static @Nullable Value scalarEquality(Emitter emitter, Operand left, Operand right) {
    if (left.shape().basic() == Basic.UNTYPED_NIL) {
      return emitter.isZero(right.scalar());
    }
    if (right.shape().basic() == Basic.UNTYPED_NIL) {
      return emitter.isZero(left.scalar());
    }
    if (!isScalar(left.shape()) || !isScalar(right.shape())) {
      return null;
    }
    Op op = left.scalar().type().isFloat() ? Op.FLOAT_EQUAL : Op.EQUAL;
    return emitter.compare(op, left.scalar(), right.scalar());
  }

  private static boolean isScalar(Shape shape) {
    return !(shape.underlying() instanceof Struct || shape.underlying() instanceof Array)
        && shape.parts().size() == 1;
  }

  private static void requireEqualInterface(
      Emitter emitter, Operand left, Operand right, Block different) {
    if (!right.shape().isInterface()) {
      emitter.require(Interfaces.holds(emitter, left, right.shape()), different);
      Operand held = Interfaces.unbox(emitter, left.part(1), right.shape());
      requireEqual(emitter, held, right, different);
      return;
    }
    boolean itabs = left.shape() == right.shape() && !left.shape().isEmptyInterface();
    Value first = itabs ? left.part(0) : Interfaces.dynamicType(emitter, left);
    Value second = itabs ? right.part(0) : Interfaces.dynamicType(emitter, right);
    emitter.require(emitter.compare(Op.EQUAL, first, second), different);
    String name = itabs ? "ifaceeq" : "efaceeq";
    emitter.require(emitter.callRuntime(name, first, left.part(1), right.part(1))[0], different);
  }
}
