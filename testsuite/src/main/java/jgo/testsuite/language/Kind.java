package jgo.testsuite.language;

/** What a language test shows. */
public enum Kind {
  /** A program behaves as it should. */
  RUN,
  /** Valid code compiles. */
  COMPILE,
  /** Invalid code gets the right messages. */
  ERRORS
}
