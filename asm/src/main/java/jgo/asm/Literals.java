package jgo.asm;

import com.google.common.primitives.UnsignedBytes;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import jgo.objfile.goobj.ByteSink;

/** The values of numbers, characters and strings, which are written as in Go. */
final class Literals {
  private static final String ESCAPES = "abfnrtv\\'\"";
  private static final String ESCAPED = "\007\b\f\n\r\t\013\\'\"";

  private Literals() {}

  static long integer(Token token) {
    String text = token.text().replace("_", "");
    int radix =
        text.length() < 2 || text.charAt(0) != '0'
            ? 10
            : switch (Character.toLowerCase(text.charAt(1))) {
              case 'x' -> 16;
              case 'b' -> 2;
              default -> 8;
            };
    boolean lettered = radix == 16 || radix == 2 || text.regionMatches(true, 0, "0o", 0, 2);
    try {
      return Long.parseUnsignedLong(lettered ? text.substring(2) : text, radix);
    } catch (NumberFormatException e) {
      throw token.error(token + " is not an integer of 64 bits");
    }
  }

  static double floating(Token token) {
    try {
      return Double.parseDouble(token.text().replace("_", ""));
    } catch (NumberFormatException e) {
      throw token.error(token + " is not a floating-point number");
    }
  }

  static int character(Token token) {
    byte[] bytes = string(token);
    if (bytes.length == 1) {
      return bytes[0] & 0xff;
    }
    int[] codePoints = new String(bytes, StandardCharsets.UTF_8).codePoints().toArray();
    if (codePoints.length != 1) {
      throw token.error(token + " is not one character");
    }
    return codePoints[0];
  }

  static byte[] string(Token token) {
    String text = token.text().substring(1, token.text().length() - 1);
    ByteSink bytes = new ByteSink();
    int next = 0;
    for (int escape = text.indexOf('\\'); escape >= 0; escape = text.indexOf('\\', next)) {
      bytes.put(text.substring(next, escape).getBytes(StandardCharsets.UTF_8));
      try {
        next = unescape(text, escape + 1, bytes);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw token.error("invalid escape sequence in " + token);
      }
    }
    return bytes.put(text.substring(next).getBytes(StandardCharsets.UTF_8)).toArray();
  }

  /** Decodes what follows a backslash, and returns where it ends. */
  private static int unescape(String text, int start, ByteSink bytes) {
    char kind = text.charAt(start);
    if (ESCAPES.indexOf(kind) >= 0) {
      bytes.putByte(ESCAPED.charAt(ESCAPES.indexOf(kind)));
      return start + 1;
    } else if (kind == 'u' || kind == 'U') {
      int end = start + (kind == 'u' ? 5 : 9);
      bytes.put(
          Character.toString(HexFormat.fromHexDigits(text, start + 1, end))
              .getBytes(StandardCharsets.UTF_8));
      return end;
    }
    int value =
        kind == 'x'
            ? HexFormat.fromHexDigits(text, start + 1, start + 3)
            : Integer.parseUnsignedInt(text, start, start + 3, 8);
    bytes.putByte(UnsignedBytes.checkedCast(value));
    return start + 3;
  }
}
