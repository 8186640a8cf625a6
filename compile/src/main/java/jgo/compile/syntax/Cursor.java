package jgo.compile.syntax;

import java.nio.charset.StandardCharsets;
import jgo.compile.constant.StringConstant;

/** A place in a file's bytes. Bad encodings are reported once, up front, and then skipped. */
final class Cursor {
  static final int END = -1;
  static final int BYTE_ORDER_MARK = 0xFEFF;

  /** What {@link #rune} gives for a byte that is no part of a UTF-8 sequence. */
  static final int MALFORMED = -2;

  final SourceFile file;
  final byte[] bytes;
  int offset;

  private final Problems problems;
  private int errorCount;

  Cursor(SourceFile file, Problems problems) {
    this.file = file;
    this.bytes = file.content();
    this.problems = problems;
    checkEncoding();
  }

  private void checkEncoding() {
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] > 0) {
        continue;
      }
      int rune = rune(i);
      if (rune == 0) {
        error(i, "invalid NUL character");
      } else if (rune == MALFORMED) {
        error(i, "invalid UTF-8 encoding");
      } else if (rune == BYTE_ORDER_MARK && i > 0) {
        error(i, "invalid BOM in the middle of the file");
      }
      i += width(rune) - 1;
    }
  }

  /** The byte under the cursor, or {@link #END}. */
  int peek() {
    return peek(0);
  }

  int peek(int ahead) {
    return offset + ahead < bytes.length ? bytes[offset + ahead] & 0xFF : END;
  }

  boolean skip(char expected) {
    if (peek() != expected) {
      return false;
    }
    offset++;
    return true;
  }

  int rune(int at) {
    if (at >= bytes.length) {
      return END;
    }
    int lead = bytes[at] & 0xFF;
    if (lead < 0x80) {
      return lead;
    }
    int length = Integer.numberOfLeadingZeros(~(lead << 24));
    int rune = lead & (0x7F >> length);
    for (int i = 1; i < length; i++) {
      if (at + i >= bytes.length || (bytes[at + i] & 0xC0) != 0x80) {
        return MALFORMED;
      }
      rune = rune << 6 | bytes[at + i] & 0x3F;
    }
    return length > 1 && width(rune) == length && isCodePoint(rune) ? rune : MALFORMED;
  }

  static boolean isCodePoint(long value) {
    return value >= 0 && value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
  }

  static int width(int rune) {
    return rune < 0x80 ? 1 : rune < 0x800 ? 2 : rune < 0x10000 ? 3 : 4;
  }

  /** The code point as Go's %#U prints it. */
  static String describe(int rune) {
    return String.format("U+%04X", rune)
        + (isCodePoint(rune) && StringConstant.isPrintable(rune)
            ? " '" + Character.toString(rune) + "'"
            : "");
  }

  String text(int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }

  int errorCount() {
    return errorCount;
  }

  void error(int at, String message) {
    errorCount++;
    problems.report(file.base() + at, message);
  }
}
