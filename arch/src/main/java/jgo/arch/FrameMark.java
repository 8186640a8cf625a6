package jgo.arch;

/**
 * Says where a function has its frame, if not throughout. Only a target that {@link
 * Target#framesOnDemand} takes these. The stack check stays at the entry.
 */
public enum FrameMark implements Opcode {
  /** Makes the frame. */
  OPEN,
  /** Removes the frame. */
  CLOSE,
  /** The code that follows is reached with the frame. */
  PRESENT,
  /** The code that follows is reached without it. First in a body, it drops the prologue. */
  ABSENT
}
