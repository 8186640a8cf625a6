package jgo.objfile.goobj;

/** The roles in which one symbol describes another. An ordinal is the role's number. */
public enum Auxiliary {
  GO_TYPE,
  FUNCTION_INFO,
  FUNCDATA,
  DWARF_INFO,
  DWARF_LOCATIONS,
  DWARF_RANGES,
  DWARF_LINES,
  PCSP,
  PCFILE,
  PCLINE,
  PCINLINE,
  PCDATA
}
