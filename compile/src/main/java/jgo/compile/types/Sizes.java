package jgo.compile.types;

/**
 * Lays types out as gc does for a word size, which is also the largest natural alignment. Types
 * must be free of type parameters. A size or offset that overflows is {@link #TOO_LARGE}.
 */
public record Sizes(int wordSize) {
  public static final long TOO_LARGE = -1;

  record Layout(int wordSize, long size, int alignment, long[] offsets) {}

  public long sizeOf(Type type) {
    return switch (type.underlying()) {
      case Basic basic -> sizeOfBasic(basic);
      case Pointer _, MapType _, Channel _, Signature _ -> wordSize;
      case Interface _ -> 2L * wordSize;
      case Slice _ -> 3L * wordSize;
      case Struct struct -> layout(struct).size();
      case Array array -> {
        long element = array.length() <= 0 ? 0 : sizeOf(array.element());
        boolean overflows = element < 0 || element > 0 && array.length() > Long.MAX_VALUE / element;
        yield overflows ? TOO_LARGE : element * array.length();
      }
      default -> throw new IllegalArgumentException(type + " has no size");
    };
  }

  public int alignmentOf(Type type) {
    if (Types.unalias(type) instanceof Named named && isAlign64(named)) {
      return 8;
    }
    return switch (type.underlying()) {
      case Basic basic -> Math.min(wordSize, sizeOfBasic(basic) / (basic.isComplex() ? 2 : 1));
      case Array array -> alignmentOf(array.element());
      case Struct struct -> layout(struct).alignment();
      default -> wordSize;
    };
  }

  public long offsetOf(Struct struct, int fieldIndex) {
    return layout(struct).offsets()[fieldIndex];
  }

  private int sizeOfBasic(Basic basic) {
    return switch (basic) {
      case BOOL, INT8, UINT8, UNTYPED_BOOL -> 1;
      case INT16, UINT16 -> 2;
      case INT32, UINT32, FLOAT32, UNTYPED_RUNE -> 4;
      case INT64, UINT64, FLOAT64, COMPLEX64, UNTYPED_FLOAT -> 8;
      case COMPLEX128, UNTYPED_COMPLEX -> 16;
      case STRING, UNTYPED_STRING -> 2 * wordSize;
      case INT, UINT, UINTPTR, UNSAFE_POINTER, UNTYPED_INT, UNTYPED_NIL, INVALID -> wordSize;
    };
  }

  private static boolean isAlign64(Named named) {
    return named.name().equals("align64")
        && (named.pkg().path().equals("sync/atomic")
            || named.pkg().path().equals("internal/runtime/atomic"));
  }

  private Layout layout(Struct struct) {
    Layout known = struct.layout;
    if (known != null && known.wordSize() == wordSize) {
      return known;
    }
    long[] offsets = new long[struct.fields().size()];
    long end = 0;
    long lastSize = 0;
    int alignment = 1;
    for (int i = 0; i < offsets.length; i++) {
      Type type = struct.fields().get(i).type();
      int fieldAlignment = alignmentOf(type);
      alignment = Math.max(alignment, fieldAlignment);
      offsets[i] = roundUp(end, fieldAlignment);
      lastSize = sizeOf(type);
      end = offsets[i] < 0 || lastSize < 0 ? TOO_LARGE : offsets[i] + lastSize;
    }
    // The address of an empty last field must not point at the next object in memory.
    if (end > 0 && lastSize == 0) {
      end++;
    }
    known = new Layout(wordSize, roundUp(end, alignment), alignment, offsets);
    struct.layout = known;
    return known;
  }

  private static long roundUp(long offset, int alignment) {
    long rounded = (offset + alignment - 1) & -alignment;
    return offset < 0 || rounded < 0 ? TOO_LARGE : rounded;
  }
}
