package jgo.objfile.goobj;

/** The attributes of a symbol, as bits of the two flag bytes of its definition. */
public enum SymbolFlag {
  /** Other objects may define the same name; the linker keeps the largest. */
  DUPOK(0),
  LOCAL(1),
  /** The type is listed in {@code typelinks}. */
  TYPELINK(2),
  LEAF(3),
  NOSPLIT(4),
  /** The function may look up any exported method through reflection. */
  REFLECT_METHOD(5),
  /** A type descriptor. The writer derives it from the name. */
  GO_TYPE(6),
  USED_IN_INTERFACE(8),
  /** An itab. The writer derives it from the name. */
  ITAB(9),
  DICTIONARY(10),
  PACKAGE_INIT(11),
  LINKNAME(12),
  ABI_WRAPPER(13),
  /**
   * The linker merges this symbol with all that have the same name and contents. It cannot be found
   * by name, and such symbols must not refer to one another in a cycle.
   */
  CONTENT_ADDRESSED(16);

  private final int mask;

  SymbolFlag(int bit) {
    this.mask = 1 << bit;
  }

  public int mask() {
    return mask;
  }
}
