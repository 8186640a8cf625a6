package jgo.compile.ssa;

/** The ways in which an index can be out of range, in the order of the runtime's error codes. */
public enum BoundsKind {
  INDEX,
  SLICE_HIGH_LENGTH,
  SLICE_HIGH_CAPACITY,
  SLICE_LOW,
  SLICE3_MAXIMUM_LENGTH,
  SLICE3_MAXIMUM_CAPACITY,
  SLICE3_HIGH,
  SLICE3_LOW,
  SLICE_TO_ARRAY;

  /** Tells whether the two operands may be equal. */
  public boolean allowsEqual() {
    return this != INDEX;
  }
}
