package jgo.compile.symbols;

import it.unimi.dsi.fastutil.objects.Object2ObjectOpenCustomHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Scalar;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Field;
import jgo.compile.types.Interface;
import jgo.compile.types.Named;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Sizes;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Works out, and remembers, how the machine holds each type. Safe for several threads. */
public final class Shapes {
  /** More floats than this are in no convention's registers. */
  private static final int MOST_FLOATS = 16;

  private final Sizes sizes;
  private final Scalar word;
  private final int mostIntegers;
  private final java.util.function.Function<Layout, Global> describer;
  private final Map<Type, Shape> known = new Object2ObjectOpenCustomHashMap<>(Types.IDENTITY);

  private final Map<Struct, Boolean> notInHeap = new IdentityHashMap<>();

  /** A value is split only if it has at most {@code mostIntegers} integers and pointers. */
  Shapes(int wordSize, int mostIntegers, java.util.function.Function<Layout, Global> describer) {
    this.sizes = new Sizes(wordSize);
    this.word = Scalar.integer(wordSize);
    this.mostIntegers = mostIntegers;
    this.describer = describer;
  }

  public int wordSize() {
    return sizes.wordSize();
  }

  /** Returns the shape of a type that mentions no type parameter. */
  public synchronized Shape of(Type type) {
    Shape shape = known.get(type);
    if (shape == null) {
      Type concrete = Types.unalias(type);
      if (concrete instanceof Basic basic && basic.isUntyped() && basic != Basic.UNTYPED_NIL) {
        shape = of(Types.defaultType(basic));
      } else {
        shape = compute(concrete);
      }
      known.put(type, shape);
    }
    return shape;
  }

  /** Returns the layout of some words, of which those with the given numbers are pointers. */
  public Layout words(int count, int... pointers) {
    BitSet bits = new BitSet();
    Arrays.stream(pointers).forEach(bits::set);
    return layout((long) count * wordSize(), wordSize(), bits);
  }

  public Layout layout(long size, int alignment, BitSet pointerWords) {
    return new Layout(this, size, alignment, pointerWords);
  }

  /** Returns how a function is called, with a receiver before its parameters if there is one. */
  public CallSignature signature(@Nullable Type receiver, Signature signature) {
    List<CallSignature.Item> parameters = new ArrayList<>();
    if (receiver != null) {
      parameters.add(of(receiver).item());
    }
    for (Variable parameter : signature.parameters()) {
      parameters.add(of(parameter.type()).item());
    }
    List<CallSignature.Item> results = new ArrayList<>();
    for (Variable result : signature.results()) {
      results.add(of(result.type()).item());
    }
    return new CallSignature(parameters, results);
  }

  Global describe(Layout layout) {
    return describer.apply(layout);
  }

  boolean isNotInHeap(Type type) {
    if (Types.unalias(type) instanceof Named named
        && named.name().equals("nih")
        && named.pkg().path().equals("internal/runtime/sys")) {
      return true;
    }
    if (type.underlying() instanceof Struct struct) {
      Boolean answer = notInHeap.get(struct);
      if (answer == null) {
        answer = false;
        for (Field field : struct.fields()) {
          answer |= isNotInHeap(field.type());
        }
        notInHeap.put(struct, answer);
      }
      return answer;
    }
    return type.underlying() instanceof Array array && isNotInHeap(array.element());
  }

  private Shape compute(Type type) {
    return switch (type.underlying()) {
      case Struct struct -> ofStruct(type, struct);
      case Array array -> {
        Shape element = of(array.element());
        List<CallSignature.Part> parts =
            array.length() == 0 ? List.of() : array.length() == 1 ? element.scalars() : null;
        boolean pointers = array.length() > 0 && element.hasPointers();
        yield new Shape(this, sizes, type, List.of(element), pointers, parts);
      }
      case Pointer pointer -> ofScalars(type, addressOf(pointer.element()));
      case Slice slice -> ofScalars(type, addressOf(slice.element()), word, word);
      case Interface _ -> ofScalars(type, word, Scalar.POINTER);
      case Basic.STRING -> ofScalars(type, Scalar.POINTER, word);
      case Basic.FLOAT32 -> ofScalars(type, Scalar.F32);
      case Basic.FLOAT64 -> ofScalars(type, Scalar.F64);
      case Basic.COMPLEX64 -> ofScalars(type, Scalar.F32, Scalar.F32);
      case Basic.COMPLEX128 -> ofScalars(type, Scalar.F64, Scalar.F64);
      case Basic basic when basic.isInteger() || basic.isBoolean() ->
          ofScalars(type, Scalar.integer(sizes.sizeOf(basic)));
      default -> ofScalars(type, Scalar.POINTER);
    };
  }

  private Scalar addressOf(Type element) {
    return isNotInHeap(element) ? word : Scalar.POINTER;
  }

  private Shape ofScalars(Type type, Scalar... scalars) {
    List<CallSignature.Part> parts = new ArrayList<>();
    boolean pointers = false;
    for (Scalar scalar : scalars) {
      parts.add(new CallSignature.Part((long) parts.size() * scalar.size(wordSize()), scalar));
      pointers |= scalar == Scalar.POINTER;
    }
    return new Shape(this, sizes, type, List.of(), pointers, parts);
  }

  private Shape ofStruct(Type type, Struct struct) {
    List<Shape> fields = new ArrayList<>();
    List<CallSignature.Part> parts = new ArrayList<>();
    boolean pointers = false;
    boolean split = true;
    int floats = 0;
    for (Field declared : struct.fields()) {
      Shape field = of(declared.type());
      long offset = sizes.offsetOf(struct, fields.size());
      fields.add(field);
      pointers |= field.hasPointers();
      split &= field.scalars() != null;
      if (split) {
        for (CallSignature.Part part : field.scalars()) {
          parts.add(new CallSignature.Part(offset + part.offset(), part.type()));
          floats += part.type().isFloat() ? 1 : 0;
        }
      }
    }
    split &= floats <= MOST_FLOATS && parts.size() - floats <= mostIntegers;
    return new Shape(this, sizes, type, fields, pointers, split ? parts : null);
  }
}
