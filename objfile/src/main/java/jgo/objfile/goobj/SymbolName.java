package jgo.objfile.goobj;

/** A reference by name, to a symbol of this object or any other. */
public record SymbolName(String name, Abi abi) implements SymbolRef {
  /** Names data, or a function with the stack-based calling convention. */
  public static SymbolName abi0(String name) {
    return new SymbolName(name, Abi.ABI0);
  }

  /** Names a function with Go's internal calling convention. */
  public static SymbolName internal(String name) {
    return new SymbolName(name, Abi.INTERNAL);
  }

  @Override
  public int hashCode() {
    return name.hashCode() * 31 + abi.code();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof SymbolName that && abi == that.abi && name.equals(that.name);
  }
}
