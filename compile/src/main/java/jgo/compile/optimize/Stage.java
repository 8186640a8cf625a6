package jgo.compile.optimize;

/** How far a procedure has come, which limits what the simplifier may do. */
enum Stage {
  /** Escape analysis is still to come, so a pointer that was hidden from it must stay hidden. */
  BEFORE_ESCAPE,
  AFTER_ESCAPE,
  /** No analysis follows that would rather see a division than what replaces it. */
  LAST
}
