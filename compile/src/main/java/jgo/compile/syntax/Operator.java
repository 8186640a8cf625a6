package jgo.compile.syntax;

/** Unary and binary operators. Unary + - ^ have constants of their own. */
public enum Operator {
  LOGICAL_OR("||", 1),
  LOGICAL_AND("&&", 2),
  EQUAL("==", 3),
  NOT_EQUAL("!=", 3),
  LESS("<", 3),
  LESS_OR_EQUAL("<=", 3),
  GREATER(">", 3),
  GREATER_OR_EQUAL(">=", 3),
  ADD("+", 4),
  SUBTRACT("-", 4),
  OR("|", 4),
  XOR("^", 4),
  MULTIPLY("*", 5),
  DIVIDE("/", 5),
  REMAINDER("%", 5),
  AND("&", 5),
  AND_NOT("&^", 5),
  SHIFT_LEFT("<<", 5),
  SHIFT_RIGHT(">>", 5),
  PLUS("+", 0),
  NEGATE("-", 0),
  COMPLEMENT("^", 0),
  NOT("!", 0),
  ADDRESS("&", 0),
  /** Indirection, or a pointer type. */
  STAR("*", 0),
  RECEIVE("<-", 0),
  TILDE("~", 0);

  private final String spelling;
  private final int precedence;

  Operator(String spelling, int precedence) {
    this.spelling = spelling;
    this.precedence = precedence;
  }

  /** From 1 for the loosest binary operator to 5; 0 for unary ones. */
  public int precedence() {
    return precedence;
  }

  public boolean isComparison() {
    return precedence == EQUAL.precedence;
  }

  public boolean isShift() {
    return this == SHIFT_LEFT || this == SHIFT_RIGHT;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
