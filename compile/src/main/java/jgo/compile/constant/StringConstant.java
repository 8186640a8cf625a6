package jgo.compile.constant;

import java.nio.charset.StandardCharsets;

/** A string constant. Each {@code char} of {@code bytes} is one byte, as in ISO-8859-1. */
public record StringConstant(String bytes) implements Constant {
  /** The UTF-8 encoding of the text. */
  public static StringConstant ofText(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  public static StringConstant of(byte[] bytes) {
    return new StringConstant(new String(bytes, StandardCharsets.ISO_8859_1));
  }

  /** What {@code string(rune)} gives. */
  public static StringConstant ofRune(long rune) {
    boolean valid = rune >= 0 && rune <= 0x10FFFF && (rune < 0xD800 || rune > 0xDFFF);
    return ofText(Character.toString(valid ? (int) rune : 0xFFFD));
  }

  public byte[] toByteArray() {
    return bytes.getBytes(StandardCharsets.ISO_8859_1);
  }

  /** The bytes decoded as UTF-8. */
  public String text() {
    return new String(toByteArray(), StandardCharsets.UTF_8);
  }

  /** A Go literal with this value, spelled as strconv.Quote does. */
  public String quoted() {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < bytes.length(); ) {
      int lead = bytes.charAt(i);
      int width = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
      String encoded = bytes.substring(i, Math.min(i + width, bytes.length()));
      int rune = new StringConstant(encoded).text().codePointAt(0);
      if (ofRune(rune).bytes.equals(encoded)) {
        appendRune(out, rune);
        i += width;
      } else {
        out.append(String.format("\\x%02x", lead));
        i++;
      }
    }
    return out.append('"').toString();
  }

  private static void appendRune(StringBuilder out, int rune) {
    int escape = "\007\b\f\n\r\t\013\\\"".indexOf(rune);
    if (escape >= 0) {
      out.append('\\').append("abfnrtv\\\"".charAt(escape));
    } else if (isPrintable(rune)) {
      out.appendCodePoint(rune);
    } else {
      out.append(
          String.format(rune < 0x80 ? "\\x%02x" : rune < 0x10000 ? "\\u%04x" : "\\U%08x", rune));
    }
  }

  /** Whether Go's strconv prints the code point as itself. */
  public static boolean isPrintable(int rune) {
    return switch (Character.getType(rune)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.PRIVATE_USE,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      case Character.SPACE_SEPARATOR -> rune == ' ';
      default -> true;
    };
  }

  /** The quoted value, cut short if it would swamp a message. */
  @Override
  public String toString() {
    String quoted = quoted();
    return quoted.codePointCount(0, quoted.length()) <= 72
        ? quoted
        : quoted.substring(0, quoted.offsetByCodePoints(0, 69)) + "...";
  }
}
