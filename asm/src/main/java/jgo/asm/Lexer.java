package jgo.asm;

import jgo.arch.AssemblyException;
import jgo.arch.Position;
import jgo.asm.Token.Kind;

/** Splits one file into tokens. The last line ends in a newline whether or not the file does. */
final class Lexer {
  private static final char MIDDLE_DOT = '·';
  private static final char DIVISION_SLASH = '∕';

  private final String text;
  private Position position;
  private int next;

  Lexer(String file, String text) {
    this.text = text + "\n";
    this.position = new Position(file, 1);
  }

  /** Gives the coming line a position, as {@code #line} does. */
  void moveTo(Position newPosition) {
    position = newPosition;
  }

  Token next() {
    int previousEnd = next;
    skipSpaceAndComments();
    int start = next;
    Position here = position;
    Kind kind = scan();
    String word = text.substring(start, next);
    if (kind == Kind.NAME) {
      word = word.replace(MIDDLE_DOT, '.').replace(DIVISION_SLASH, '/');
    }
    return new Token(kind, word, here, start > previousEnd);
  }

  private Kind scan() {
    if (next == text.length()) {
      return Kind.END;
    }
    char first = text.charAt(next);
    if (first == '\n') {
      next++;
      nextLine();
      return Kind.NEWLINE;
    } else if (isDigit(first) || (first == '.' && isDigit(text.charAt(next + 1)))) {
      return number();
    } else if (isNamePart(text.codePointAt(next))) {
      while (isNamePart(text.codePointAt(next))) {
        next = text.offsetByCodePoints(next, 1);
      }
      return Kind.NAME;
    } else if (first == '"' || first == '\'') {
      return quoted(first);
    }
    boolean shift = (first == '<' || first == '>') && text.charAt(next + 1) == first;
    next = text.offsetByCodePoints(next, shift ? 2 : 1);
    return Kind.PUNCTUATION;
  }

  private Kind number() {
    boolean hexadecimal = text.regionMatches(true, next, "0x", 0, 2);
    char exponent = hexadecimal ? 'p' : 'e';
    Kind kind = Kind.INTEGER;
    while (Character.isLetterOrDigit(text.charAt(next))
        || text.charAt(next) == '_'
        || text.charAt(next) == '.') {
      char part = Character.toLowerCase(text.charAt(next++));
      if (part == '.' || part == exponent) {
        kind = Kind.FLOAT;
      }
      if (part == exponent && (text.charAt(next) == '+' || text.charAt(next) == '-')) {
        next++;
      }
    }
    return kind;
  }

  /** An unclosed quote is left as punctuation: in a branch that is not taken it does no harm. */
  private Kind quoted(char quote) {
    for (int end = next + 1; text.charAt(end) != '\n'; end++) {
      if (text.charAt(end) == quote) {
        next = end + 1;
        return quote == '"' ? Kind.STRING : Kind.CHARACTER;
      } else if (text.charAt(end) == '\\' && text.charAt(end + 1) != '\n') {
        end++;
      }
    }
    next++;
    return Kind.PUNCTUATION;
  }

  private void skipSpaceAndComments() {
    while (next < text.length()) {
      char first = text.charAt(next);
      if (first == ' ' || first == '\t' || first == '\r') {
        next++;
      } else if (text.startsWith("//", next)) {
        next = text.indexOf('\n', next);
      } else if (text.startsWith("/*", next)) {
        skipBlockComment();
      } else {
        return;
      }
    }
  }

  private void skipBlockComment() {
    int end = text.indexOf("*/", next + 2);
    if (end < 0) {
      throw new AssemblyException(position, "comment not terminated");
    }
    for (; next < end + 2; next++) {
      if (text.charAt(next) == '\n') {
        nextLine();
      }
    }
  }

  private void nextLine() {
    position = new Position(position.file(), position.line() + 1);
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private static boolean isNamePart(int codePoint) {
    return Character.isLetterOrDigit(codePoint)
        || codePoint == '_'
        || codePoint == MIDDLE_DOT
        || codePoint == DIVISION_SLASH;
  }
}
