package jgo.arch;

/** A property of a function that its author declares. */
public enum TextFlag {
  /** Other objects may define the function too. */
  DUPOK,
  /** There is no stack check. Small leaf functions get this by themselves. */
  NOSPLIT,
  /** Tracebacks and recover look through the function. */
  WRAPPER,
  /** The function reads its closure, so the closure register must survive stack growth. */
  NEEDCTXT,
  /** The frame pointer is not saved. Leaf functions without locals get this by themselves. */
  NOFRAME,
  /** The function keeps its return address in the link register. This is only inferred. */
  LEAF,
  /** The function calls reflect's Method or MethodByName. */
  REFLECTMETHOD,
  /** Tracebacks stop here. */
  TOPFRAME,
  /** The function adapts one calling convention to the other. */
  ABIWRAPPER,
  /** The function initializes its package's variables. */
  PKGINIT,
  /** The function must run on a system stack, which its stack check verifies. */
  SYSTEMSTACK,
  /** No instruction of the function is a point where a signal may preempt it. */
  NOPREEMPT,
  /** A person wrote the instructions, so they are laid out exactly as written. */
  ASSEMBLY
}
