package jgo.compile.ssa;

import java.util.BitSet;

/** The layout of a variable in memory. */
public interface MemoryType {
  long size();

  int alignment();

  boolean hasPointers();

  /** Returns which words hold pointers. The caller must not change the set. */
  BitSet pointerWords();

  /**
   * Returns the run-time descriptor, for the allocator and the bulk barriers. Like {@link
   * #arrayOf}, it may be called on any thread.
   */
  Global descriptor();

  MemoryType arrayOf(long length);

  /** Tells whether the type may not be allocated on the heap or the stack. */
  default boolean isNotInHeap() {
    return false;
  }
}
