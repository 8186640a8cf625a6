package jgo.compile.lower;

/** How much a compilation does for debuggers. */
public enum Debugging {
  NONE,
  /** It describes the code that it would make anyway. */
  DESCRIBE,
  /** It also keeps every variable in memory, where a debugger can read and change it. */
  KEEP_VARIABLES
}
