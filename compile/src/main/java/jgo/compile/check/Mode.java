package jgo.compile.check;

/** What sort of thing an expression denotes. */
public enum Mode {
  /** Erroneous; never in a package without errors. */
  INVALID,
  /** A call without results. */
  NO_VALUE,
  BUILTIN,
  TYPE,
  CONSTANT,
  /** The predeclared nil. */
  NIL,
  /** An addressable value. */
  VARIABLE,
  /** A map element: assignable but not addressable, and allowed in a comma-ok assignment. */
  MAP_INDEX,
  /** A receive or a type assertion: allowed in a comma-ok assignment. */
  COMMA_OK,
  VALUE
}
