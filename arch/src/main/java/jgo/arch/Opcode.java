package jgo.arch;

/** What an instruction does: a {@link Pseudo}, or one of an architecture's own. */
public interface Opcode {
  /** Returns the name in Go's assembly language. */
  String name();

  /** Tells whether an operand of an instruction with so many may be a label. */
  default boolean mayBranch(int operand, int operandCount) {
    return operandCount == 1;
  }
}
