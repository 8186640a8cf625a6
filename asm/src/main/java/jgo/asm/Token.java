package jgo.asm;

import jgo.arch.AssemblyException;
import jgo.arch.Position;

/**
 * A word of assembly source.
 *
 * @param spaced whether a space or a comment precedes it
 */
record Token(Kind kind, String text, Position position, boolean spaced) {
  enum Kind {
    NAME,
    INTEGER,
    FLOAT,
    STRING,
    CHARACTER,
    PUNCTUATION,
    NEWLINE,
    END
  }

  boolean is(String punctuation) {
    return kind == Kind.PUNCTUATION && text.equals(punctuation);
  }

  boolean endsLine() {
    return kind == Kind.NEWLINE || kind == Kind.END;
  }

  Token at(Position newPosition) {
    return new Token(kind, text, newPosition, spaced);
  }

  AssemblyException error(String message) {
    return new AssemblyException(position, message);
  }

  /** Describes the token for a message. */
  @Override
  public String toString() {
    return endsLine() ? "end of line" : text;
  }
}
