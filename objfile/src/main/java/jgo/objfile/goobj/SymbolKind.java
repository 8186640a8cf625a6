package jgo.objfile.goobj;

/** What a symbol holds. A kind's ordinal is its number in an object. */
public enum SymbolKind {
  NONE,
  TEXT,
  TEXT_FIPS,
  RODATA,
  RODATA_FIPS,
  NOPTR_DATA,
  NOPTR_DATA_FIPS,
  DATA,
  DATA_FIPS,
  BSS,
  NOPTR_BSS,
  TLS_BSS,
  DWARF_UNIT,
  DWARF_CONSTANT,
  DWARF_FUNCTION,
  DWARF_ABSTRACT_FUNCTION,
  DWARF_TYPE,
  DWARF_VARIABLE,
  DWARF_RANGE,
  DWARF_LOCATION,
  DWARF_LINES,
  DWARF_ADDRESS,
  FUZZER_COUNTER,
  COVERAGE_COUNTER,
  COVERAGE_VARIABLE,
  SEH_UNWIND_INFO;

  private static final SymbolKind[] BY_CODE = values();

  /** Returns the kind with a number, or {@link #NONE} if there is none. */
  public static SymbolKind of(int code) {
    return code < BY_CODE.length ? BY_CODE[code] : NONE;
  }

  public boolean isText() {
    return this == TEXT || this == TEXT_FIPS;
  }
}
