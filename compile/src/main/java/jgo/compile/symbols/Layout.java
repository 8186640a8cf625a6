package jgo.compile.symbols;

import java.util.BitSet;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.MemoryType;
import org.jspecify.annotations.Nullable;

/** A size, an alignment and a pointer map: all that the allocator and the collector need. */
public class Layout implements MemoryType {
  final Shapes shapes;
  private final long size;
  private final int alignment;
  private final boolean hasPointers;
  private volatile @Nullable BitSet pointerWords;
  private volatile @Nullable Global descriptor;

  Layout(Shapes shapes, long size, int alignment, BitSet pointerWords) {
    this(shapes, size, alignment, !pointerWords.isEmpty());
    this.pointerWords = pointerWords;
  }

  /** For a subclass that computes its pointer map when asked. */
  Layout(Shapes shapes, long size, int alignment, boolean hasPointers) {
    this.shapes = shapes;
    this.size = size;
    this.alignment = alignment;
    this.hasPointers = hasPointers;
  }

  @Override
  public final long size() {
    return size;
  }

  @Override
  public final int alignment() {
    return alignment;
  }

  @Override
  public final boolean hasPointers() {
    return hasPointers;
  }

  @Override
  public final BitSet pointerWords() {
    BitSet words = pointerWords;
    if (words == null) {
      words = new BitSet();
      markPointers(words, 0);
      pointerWords = words;
    }
    return words;
  }

  /** Sets the bits of the words that hold pointers, for a value that starts at a word. */
  void markPointers(BitSet words, int firstWord) {
    pointerWords().stream().forEach(word -> words.set(firstWord + word));
  }

  /** Returns the length of the prefix that holds pointers. */
  long pointerBytes() {
    return (long) pointerWords().length() * shapes.wordSize();
  }

  @Override
  public final Global descriptor() {
    Global known = descriptor;
    if (known == null) {
      known = shapes.describe(this);
      descriptor = known;
    }
    return known;
  }

  @Override
  public MemoryType arrayOf(long length) {
    BitSet words = new BitSet();
    for (long i = 0; hasPointers && i < length; i++) {
      markPointers(words, (int) (i * size / shapes.wordSize()));
    }
    return new Layout(shapes, size * length, alignment, words);
  }

  @Override
  public String toString() {
    return size + " bytes";
  }
}
