package jgo.arch.x86;

/** What a conditional instruction tests, in the order of the machine's condition codes. */
public enum Condition {
  OVERFLOW,
  NO_OVERFLOW,
  /** Unsigned less than; the carry flag is set. */
  BELOW,
  ABOVE_OR_EQUAL,
  EQUAL,
  NOT_EQUAL,
  BELOW_OR_EQUAL,
  ABOVE,
  NEGATIVE,
  NOT_NEGATIVE,
  /** After a floating-point comparison: unordered. */
  PARITY,
  NO_PARITY,
  LESS,
  GREATER_OR_EQUAL,
  LESS_OR_EQUAL,
  GREATER;

  private static final Condition[] ALL = values();
  private static final Op[] OPS = Op.values();

  public Condition negated() {
    return ALL[ordinal() ^ 1];
  }

  /** Returns the condition that means the same once a comparison's operands change places. */
  public Condition swapped() {
    return switch (this) {
      case BELOW -> ABOVE;
      case ABOVE -> BELOW;
      case BELOW_OR_EQUAL -> ABOVE_OR_EQUAL;
      case ABOVE_OR_EQUAL -> BELOW_OR_EQUAL;
      case LESS -> GREATER;
      case GREATER -> LESS;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      case EQUAL, NOT_EQUAL -> this;
      case OVERFLOW, NO_OVERFLOW, NEGATIVE, NOT_NEGATIVE, PARITY, NO_PARITY ->
          throw new IllegalStateException(this + " does not compare two operands");
    };
  }

  public Op jump() {
    return inRun(Op.JOS);
  }

  public Op set() {
    return inRun(Op.SETOS);
  }

  /** Returns the conditional move of 32 bits. */
  public Op moveLong() {
    return inRun(Op.CMOVLOS);
  }

  /** Returns the conditional move of 64 bits. */
  public Op moveQuad() {
    return inRun(Op.CMOVQOS);
  }

  private Op inRun(Op first) {
    return OPS[first.ordinal() + ordinal()];
  }
}
