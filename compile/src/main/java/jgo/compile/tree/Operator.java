package jgo.compile.tree;

/** The operators on values. */
public enum Operator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  AND,
  OR,
  XOR,
  AND_NOT,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  LOGICAL_AND,
  LOGICAL_OR,
  NEGATE,
  COMPLEMENT,
  NOT;

  public boolean isComparison() {
    return ordinal() >= EQUAL.ordinal() && ordinal() <= GREATER_OR_EQUAL.ordinal();
  }

  public boolean isLogical() {
    return this == LOGICAL_AND || this == LOGICAL_OR;
  }
}
