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

  /** Returns how the names of the runtime's routines for this failure end. */
  public String runtimeName() {
    return switch (this) {
      case INDEX -> "Index";
      case SLICE_HIGH_LENGTH -> "SliceAlen";
      case SLICE_HIGH_CAPACITY -> "SliceAcap";
      case SLICE_LOW -> "SliceB";
      case SLICE3_MAXIMUM_LENGTH -> "Slice3Alen";
      case SLICE3_MAXIMUM_CAPACITY -> "Slice3Acap";
      case SLICE3_HIGH -> "Slice3B";
      case SLICE3_LOW -> "Slice3C";
      case SLICE_TO_ARRAY -> "SliceConvert";
    };
  }
}
