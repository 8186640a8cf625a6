package jgo.compile.symbols;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.Scalar;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Field;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Pointer;
import jgo.compile.types.Sizes;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypePrinter;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** A concrete Go type as the machine holds it. Identical types share one shape. */
public final class Shape extends Layout {
  private final Type type;
  private final Type underlying;
  private final Sizes sizes;
  private final List<Shape> fields;
  private final boolean notInHeap;

  /**
   * The scalars, or null if a convention never passes this type, or one around it, in registers.
   */
  private final @Nullable List<CallSignature.Part> scalars;

  private final CallSignature.Item item;
  private volatile @Nullable Shape element;
  private volatile @Nullable Boolean plainFields;

  /** The members are the shapes of a struct's fields, or the one of an array's elements. */
  Shape(
      Shapes shapes,
      Sizes sizes,
      Type type,
      List<Shape> members,
      boolean hasPointers,
      @Nullable List<CallSignature.Part> scalars) {
    super(shapes, sizes.sizeOf(type), sizes.alignmentOf(type), hasPointers);
    this.type = type;
    this.underlying = type.underlying();
    this.sizes = sizes;
    this.fields = underlying instanceof Struct ? members : List.of();
    this.notInHeap = shapes.isNotInHeap(type);
    this.scalars = scalars;
    this.item = new CallSignature.Item(this, size() == 0 ? List.of() : scalars);
  }

  /** Returns the type, which is no alias. */
  public Type type() {
    return type;
  }

  public Type underlying() {
    return underlying;
  }

  /** Returns the underlying basic type, or INVALID. */
  public Basic basic() {
    return underlying instanceof Basic basic ? basic : Basic.INVALID;
  }

  public boolean isInterface() {
    return underlying instanceof Interface;
  }

  public boolean isEmptyInterface() {
    return underlying instanceof Interface methods && methods.isEmpty();
  }

  /** Tells whether an interface holds the value itself rather than its address. */
  public boolean isDirect() {
    return hasPointers() && size() == shapes.wordSize() && !isInterface();
  }

  /** Tells whether values are handled as separate scalars rather than in memory. */
  public boolean isSplit() {
    return item.parts() != null;
  }

  public List<CallSignature.Part> parts() {
    return Objects.requireNonNull(item.parts());
  }

  /** Returns the type of the first, and usually only, part. */
  public Scalar scalar() {
    return parts().getFirst().type();
  }

  public CallSignature.Item item() {
    return item;
  }

  @Nullable List<CallSignature.Part> scalars() {
    return scalars;
  }

  public List<Shape> fields() {
    return fields;
  }

  public Field declaredField(int index) {
    return ((Struct) underlying).fields().get(index);
  }

  public long offsetOf(int field) {
    return sizes.offsetOf((Struct) underlying, field);
  }

  /** Returns the number, among a split struct's parts, of a field's first part. */
  public int firstPartOf(int field) {
    int index = 0;
    for (int i = 0; i < field; i++) {
      index += fields.get(i).parts().size();
    }
    return index;
  }

  /** Returns what a pointer, array, slice, string, map or channel holds. */
  public Shape element() {
    Shape known = element;
    if (known == null) {
      known =
          shapes.of(
              switch (underlying) {
                case Pointer pointer -> pointer.element();
                case Array array -> array.element();
                case Slice slice -> slice.element();
                case MapType map -> map.element();
                case Channel channel -> channel.element();
                default -> Basic.UINT8;
              });
      element = known;
    }
    return known;
  }

  public Shape key() {
    return shapes.of(((MapType) underlying).key());
  }

  /** Returns the length of an array. */
  public long length() {
    return ((Array) underlying).length();
  }

  public Shape pointer() {
    return shapes.of(new Pointer(type));
  }

  @Override
  public Shape arrayOf(long length) {
    return shapes.of(new Array(length, type));
  }

  @Override
  public boolean isNotInHeap() {
    return notInHeap;
  }

  /** Tells whether two values are equal exactly when their bytes are. */
  public boolean isPlainMemory() {
    return switch (underlying) {
      case Basic basic -> !basic.isFloat() && !basic.isComplex() && !basic.isString();
      case Pointer _, Channel _ -> true;
      case Array array ->
          array.length() == 0 ? Types.isComparable(type) : element().isPlainMemory();
      case Struct _ -> {
        plainFields = plainFields == null ? hasOnlyPlainFields() : plainFields;
        yield plainFields;
      }
      default -> false;
    };
  }

  private boolean hasOnlyPlainFields() {
    long covered = 0;
    for (int i = 0; i < fields.size(); i++) {
      Shape field = fields.get(i);
      if (!field.isPlainMemory() || field.size() > 0 && declaredField(i).name().equals("_")) {
        return false;
      }
      covered += field.size();
    }
    return covered == size();
  }

  @Override
  void markPointers(BitSet words, int firstWord) {
    if (!hasPointers()) {
      return;
    }
    int word = shapes.wordSize();
    switch (underlying) {
      case Struct _ -> {
        for (int i = 0; i < fields.size(); i++) {
          fields.get(i).markPointers(words, firstWord + (int) (offsetOf(i) / word));
        }
      }
      case Array array -> {
        Shape each = element();
        for (long i = 0; i < array.length(); i++) {
          each.markPointers(words, firstWord + (int) (i * each.size() / word));
        }
      }
      case Interface _ -> words.set(firstWord + 1);
      default -> words.set(firstWord);
    }
  }

  @Override
  long pointerBytes() {
    if (!hasPointers()) {
      return 0;
    }
    return switch (underlying) {
      case Struct _ -> {
        int last = fields.size() - 1;
        while (!fields.get(last).hasPointers()) {
          last--;
        }
        yield offsetOf(last) + fields.get(last).pointerBytes();
      }
      case Array _ -> size() - element().size() + element().pointerBytes();
      case Interface _ -> size();
      default -> shapes.wordSize();
    };
  }

  @Override
  public String toString() {
    return TypePrinter.print(type);
  }
}
