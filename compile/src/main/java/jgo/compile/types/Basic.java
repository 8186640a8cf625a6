package jgo.compile.types;

/**
 * The predeclared types and those of untyped values. {@code byte} and {@code rune} are the aliases
 * {@link Universe#BYTE} and {@link Universe#RUNE}. The order of the constants is significant.
 */
public enum Basic implements Type {
  INVALID("invalid type"),
  BOOL("bool"),
  INT("int"),
  INT8("int8"),
  INT16("int16"),
  INT32("int32"),
  INT64("int64"),
  UINT("uint"),
  UINT8("uint8"),
  UINT16("uint16"),
  UINT32("uint32"),
  UINT64("uint64"),
  UINTPTR("uintptr"),
  FLOAT32("float32"),
  FLOAT64("float64"),
  COMPLEX64("complex64"),
  COMPLEX128("complex128"),
  STRING("string"),
  UNSAFE_POINTER("unsafe.Pointer"),
  UNTYPED_BOOL("untyped bool"),
  UNTYPED_INT("untyped int"),
  UNTYPED_RUNE("untyped rune"),
  UNTYPED_FLOAT("untyped float"),
  UNTYPED_COMPLEX("untyped complex"),
  UNTYPED_STRING("untyped string"),
  UNTYPED_NIL("untyped nil");

  private final String spelling;

  Basic(String spelling) {
    this.spelling = spelling;
  }

  public boolean isBoolean() {
    return this == BOOL || this == UNTYPED_BOOL;
  }

  public boolean isInteger() {
    return between(INT, UINTPTR) || this == UNTYPED_INT || this == UNTYPED_RUNE;
  }

  public boolean isUnsigned() {
    return between(UINT, UINTPTR);
  }

  public boolean isFloat() {
    return this == FLOAT32 || this == FLOAT64 || this == UNTYPED_FLOAT;
  }

  public boolean isComplex() {
    return this == COMPLEX64 || this == COMPLEX128 || this == UNTYPED_COMPLEX;
  }

  public boolean isNumeric() {
    return between(INT, COMPLEX128) || between(UNTYPED_INT, UNTYPED_COMPLEX);
  }

  public boolean isString() {
    return this == STRING || this == UNTYPED_STRING;
  }

  public boolean isOrdered() {
    return isInteger() || isFloat() || isString();
  }

  public boolean isUntyped() {
    return ordinal() >= UNTYPED_BOOL.ordinal();
  }

  /** Whether constants can have this type. */
  public boolean isConstantType() {
    return isBoolean() || isNumeric() || isString();
  }

  private boolean between(Basic first, Basic last) {
    return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
  }

  @Override
  public String toString() {
    return spelling;
  }
}
