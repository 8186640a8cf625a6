package jgo.compile.syntax;

import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression.LiteralKind;

/** Finds the end of a number, rune or string, and reports the first thing wrong with it. */
final class LiteralScanner {
  private final Cursor in;
  private boolean malformed;
  private int firstBadDigit;

  LiteralScanner(Cursor in) {
    this.in = in;
  }

  /** Whether the latest literal had an error. */
  boolean isMalformed() {
    return malformed;
  }

  LiteralKind scan() {
    malformed = false;
    return switch (in.peek()) {
      case '"' -> interpretedString();
      case '`' -> rawString();
      case '\'' -> rune();
      default -> number();
    };
  }

  private void error(int at, String message) {
    if (!malformed) {
      in.error(at, message);
    }
    malformed = true;
  }

  private LiteralKind number() {
    int start = in.offset;
    int prefix = in.peek() == '0' ? in.peek(1) | 0x20 : 0;
    boolean prefixed = prefix == 'x' || prefix == 'o' || prefix == 'b';
    int radix = prefix == 'x' ? 16 : prefix == 'b' ? 2 : in.peek() == '0' ? 8 : 10;
    in.offset += prefixed ? 2 : 0;
    firstBadDigit = -1;
    int digitCount = digits(radix);
    LiteralKind kind = LiteralKind.INTEGER;
    if (in.peek() == '.') {
      if (prefixed && radix != 16) {
        error(in.offset, "invalid radix point in " + radixName(radix) + " literal");
      }
      in.offset++;
      digitCount += digits(radix);
      kind = LiteralKind.FLOAT;
    }
    if (digitCount == 0) {
      error(in.offset, radixName(radix) + " literal has no digits");
    }
    if (exponent(radix, prefixed)) {
      kind = LiteralKind.FLOAT;
    } else if (radix == 16 && kind == LiteralKind.FLOAT) {
      error(in.offset, "hexadecimal mantissa requires a 'p' exponent");
    }
    if (in.skip('i')) {
      kind = LiteralKind.IMAGINARY;
    }
    if (firstBadDigit >= 0 && (kind == LiteralKind.INTEGER || prefixed)) {
      char digit = (char) in.bytes[firstBadDigit];
      error(firstBadDigit, "invalid digit '" + digit + "' in " + radixName(radix) + " literal");
    }
    checkSeparators(start, prefixed, radix);
    return kind;
  }

  private boolean exponent(int radix, boolean prefixed) {
    int mark = in.peek() | 0x20;
    if (mark != 'e' && mark != 'p') {
      return false;
    }
    if (mark == 'e' ? prefixed : radix != 16) {
      String needed = mark == 'e' ? "decimal" : "hexadecimal";
      error(in.offset, "'" + (char) in.peek() + "' exponent requires " + needed + " mantissa");
    }
    in.offset += in.peek(1) == '+' || in.peek(1) == '-' ? 2 : 1;
    if (digits(10) == 0) {
      error(in.offset, "exponent has no digits");
    }
    return true;
  }

  /** Takes all decimal digits whatever the radix, since 09.5 is a valid number. */
  private int digits(int radix) {
    int count = 0;
    for (; in.peek() == '_' || digit(in.peek(), Math.max(radix, 10)) >= 0; in.offset++) {
      if (in.peek() != '_') {
        count++;
        if (firstBadDigit < 0 && digit(in.peek(), radix) < 0) {
          firstBadDigit = in.offset;
        }
      }
    }
    return count;
  }

  private void checkSeparators(int start, boolean prefixed, int radix) {
    int widest = Math.max(radix, 10);
    for (int i = start + 1; i < in.offset; i++) {
      if (in.bytes[i] != '_') {
        continue;
      }
      boolean afterDigit = digit(in.bytes[i - 1], widest) >= 0 || prefixed && i == start + 2;
      int next = i + 1 < in.offset ? in.bytes[i + 1] : Cursor.END;
      if (!afterDigit || next != '_' && digit(next, widest) < 0) {
        error(i, "'_' must separate successive digits");
      }
    }
  }

  private static int digit(int character, int radix) {
    return character < 0x80 ? Character.digit(character, radix) : -1;
  }

  private static String radixName(int radix) {
    return radix == 2 ? "binary" : radix == 8 ? "octal" : radix == 10 ? "decimal" : "hexadecimal";
  }

  private LiteralKind rune() {
    int start = in.offset++;
    int count = 0;
    for (; in.peek() != '\''; count++) {
      if (in.peek() == '\n') {
        error(in.offset, "newline in rune literal");
        return LiteralKind.RUNE;
      } else if (in.peek() == Cursor.END) {
        error(start, "rune literal not terminated");
        return LiteralKind.RUNE;
      } else if (in.skip('\\')) {
        escape('\'');
      } else {
        in.offset += Cursor.width(in.rune(in.offset));
      }
    }
    if (count == 0) {
      error(in.offset, "empty rune literal or unescaped '");
    } else if (count > 1) {
      error(start, "more than one character in rune literal");
    }
    in.offset++;
    return LiteralKind.RUNE;
  }

  private LiteralKind interpretedString() {
    int start = in.offset++;
    while (!in.skip('"')) {
      if (in.peek() == '\n') {
        error(in.offset, "newline in string");
        break;
      } else if (in.peek() == Cursor.END) {
        error(start, "string not terminated");
        break;
      } else if (in.bytes[in.offset++] == '\\') {
        escape('"');
      }
    }
    return LiteralKind.STRING;
  }

  private LiteralKind rawString() {
    int start = in.offset++;
    while (!in.skip('`')) {
      if (in.peek() == Cursor.END) {
        error(start, "string not terminated");
        break;
      }
      in.offset++;
    }
    return LiteralKind.STRING;
  }

  private void escape(char quote) {
    int kind = in.peek();
    if (kind == quote || "abfnrtv\\".indexOf(kind) >= 0) {
      in.offset++;
    } else if (kind >= '0' && kind <= '7') {
      long value = escapeDigits(3, 8);
      if (value > 255) {
        error(in.offset, "octal escape value " + value + " > 255");
      }
    } else if (kind == 'x' || kind == 'u' || kind == 'U') {
      in.offset++;
      long value = escapeDigits(kind == 'x' ? 2 : kind == 'u' ? 4 : 8, 16);
      if (!Cursor.isCodePoint(value)) {
        error(in.offset, "escape is invalid Unicode code point " + Cursor.describe((int) value));
      }
    } else if (kind != Cursor.END) {
      error(in.offset, "unknown escape");
    }
  }

  private long escapeDigits(int count, int radix) {
    long value = 0;
    for (int i = 0; i < count && in.peek() != Cursor.END; i++, in.offset++) {
      int digit = digit(in.peek(), radix);
      if (digit < 0) {
        String quoted = StringConstant.ofRune(in.rune(in.offset)).quoted().replace("\\\"", "\"");
        String shown = quoted.substring(1, quoted.length() - 1).replace("'", "\\'");
        error(in.offset, "invalid character '" + shown + "' in " + radixName(radix) + " escape");
        return 0;
      }
      value = value * radix + digit;
    }
    return value;
  }
}
