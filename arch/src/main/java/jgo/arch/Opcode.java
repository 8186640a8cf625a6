package jgo.arch;

/** What an instruction does: a {@link Pseudo}, or one of an architecture's own. */
public interface Opcode {
  /** Returns the name in Go's assembly language. */
  String name();
}
