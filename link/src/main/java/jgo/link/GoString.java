package jgo.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import jgo.objfile.goobj.ByteSink;
import jgo.objfile.tool.ToolException;

/** Decodes the double-quoted Go string in which an import configuration carries module data. */
final class GoString {
  private static final String ESCAPES = "abfnrtv\\\"";
  private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"";

  private GoString() {}

  /** Returns the bytes of a literal; {@code what} names it in the message if it is malformed. */
  static byte[] unquote(String literal, String what) {
    try {
      if (literal.startsWith("\"") && literal.endsWith("\"")) {
        return decode(literal.substring(1, literal.length() - 1));
      }
      throw new ToolException("invalid " + what + ": not a quoted string");
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new ToolException("invalid " + what + ": malformed quoted string", e);
    }
  }

  private static byte[] decode(String body) {
    ByteSink bytes = new ByteSink();
    int at = 0;
    for (int slash = body.indexOf('\\'); slash >= 0; slash = body.indexOf('\\', at)) {
      bytes.put(body.substring(at, slash).getBytes(UTF_8));
      at = decodeEscape(body, slash + 1, bytes);
    }
    return bytes.put(body.substring(at).getBytes(UTF_8)).toArray();
  }

  /** Decodes what follows a backslash, and returns where it ends. */
  private static int decodeEscape(String body, int at, ByteSink bytes) {
    char letter = body.charAt(at);
    if (ESCAPES.indexOf(letter) >= 0) {
      bytes.putByte(ESCAPED.charAt(ESCAPES.indexOf(letter)));
      return at + 1;
    }
    if (letter == 'u' || letter == 'U') {
      int end = at + (letter == 'u' ? 5 : 9);
      bytes.put(Character.toString(Integer.parseInt(body, at + 1, end, 16)).getBytes(UTF_8));
      return end;
    }
    boolean hex = letter == 'x';
    bytes.putByte(Integer.parseInt(body, hex ? at + 1 : at, at + 3, hex ? 16 : 8));
    return at + 3;
  }
}
