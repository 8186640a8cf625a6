package jgo.objfile.goobj;

/** The namespace of a symbol's name. Data is {@link #ABI0}. */
public enum Abi {
  ABI0(0),
  INTERNAL(1),
  /** Visible only inside one object, as assembly's {@code name<>}. */
  STATIC(0xffff);

  private final int code;

  Abi(int code) {
    this.code = code;
  }

  /** Returns the number that stands for this namespace in an object. */
  public int code() {
    return code;
  }

  /** Returns the name that assembly and messages use. */
  public String spelling() {
    return this == INTERNAL ? "ABIInternal" : name();
  }
}
