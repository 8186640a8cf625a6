package jgo.compile.ssa;

import org.jspecify.annotations.Nullable;

/** Which of the operations that not every processor has the target's back end selects. */
public interface InstructionSet {
  /**
   * Tells whether an operation may be emitted.
   *
   * @param type what it computes on; for an atomic operation, what the memory holds
   */
  boolean has(Op op, Scalar type);

  /** Returns the runtime's variable that must be true before an operation runs, if there is one. */
  default @Nullable String featureFlag(Op op) {
    return null;
  }

  /** Tells whether a {@link Kernel} may apply an operation to lanes of a type. */
  default boolean hasLanes(Op op, Scalar type) {
    return false;
  }

  /** Returns the size of the largest vector, if there are lanes at all. */
  default int vectorBytes() {
    return Kernel.BYTES;
  }
}
