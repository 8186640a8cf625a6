package jgo.link.layout;

/** The parts of a program's memory, in address order, whatever the executable format. */
public enum Section {
  TEXT(Access.EXECUTE),
  /** The functions that jump to imports. */
  STUBS(Access.EXECUTE),
  RODATA(Access.READ),
  PCLNTAB(Access.READ),
  TYPELINK(Access.READ),
  /** The constants that hold addresses, when the loader has to adjust those. */
  RELOCATED_RODATA(Access.READ_AFTER_LOADING),
  ITABLINK(Access.READ_AFTER_LOADING),
  /** The words in which the loader puts the addresses of imports. */
  IMPORT_ADDRESSES(Access.READ_AFTER_LOADING),
  BUILDINFO(Access.WRITE),
  FIPSINFO(Access.WRITE),
  MODULE(Access.WRITE),
  NOPTRDATA(Access.WRITE),
  DATA(Access.WRITE),
  BSS(Access.WRITE),
  NOPTRBSS(Access.WRITE);

  /** What the running program may do with a section. */
  public enum Access {
    EXECUTE,
    READ,
    READ_AFTER_LOADING,
    WRITE
  }

  private final Access access;

  Section(Access access) {
    this.access = access;
  }

  public Access access() {
    return access;
  }

  /** Reports whether the section takes no room in the file. */
  public boolean isZeroed() {
    return this == BSS || this == NOPTRBSS;
  }
}
