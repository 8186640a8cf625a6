package jgo.compile.inspect;

/** What {@code -dump} can print. */
public enum Stage {
  TOKENS,
  SYNTAX,
  TYPED,
  SSA
}
