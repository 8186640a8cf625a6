package jgo.compile.constant;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A string constant. A long sum is spelled out only when its bytes are wanted, so that a chain of
 * additions takes linear time.
 */
public final class StringConstant implements Constant {
  private static final int SHORTEST_LAZY_SUM = 256;

  private record Sum(StringConstant left, StringConstant right) {}

  private final long length;
  private final @Nullable Sum sum;

  /** Threads may race to fill this, with equal values. */
  private @Nullable String bytes;

  /** Each {@code char} is one byte, as in ISO-8859-1. */
  public StringConstant(String bytes) {
    this.length = bytes.length();
    this.sum = null;
    this.bytes = bytes;
  }

  private StringConstant(Sum sum) {
    this.length = sum.left.length + sum.right.length;
    this.sum = sum;
  }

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

  public StringConstant plus(StringConstant right) {
    return length + right.length < SHORTEST_LAZY_SUM
        ? new StringConstant(bytes().concat(right.bytes()))
        : new StringConstant(new Sum(this, right));
  }

  public long length() {
    return length;
  }

  /** Returns one {@code char} for each byte. */
  public String bytes() {
    String known = bytes;
    if (known == null) {
      known = spellOut();
      bytes = known;
    }
    return known;
  }

  private String spellOut() {
    StringBuilder all = new StringBuilder(Math.toIntExact(length));
    Deque<StringConstant> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      StringConstant part = pending.pop();
      if (part.bytes instanceof String known) {
        all.append(known);
      } else if (part.sum instanceof Sum(StringConstant left, StringConstant right)) {
        pending.push(right);
        pending.push(left);
      }
    }
    return all.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StringConstant that && bytes().equals(that.bytes());
  }

  @Override
  public int hashCode() {
    return bytes().hashCode();
  }

  public byte[] toByteArray() {
    return bytes().getBytes(StandardCharsets.ISO_8859_1);
  }

  /** The bytes decoded as UTF-8. */
  public String text() {
    return new String(toByteArray(), StandardCharsets.UTF_8);
  }

  /** A Go literal with this value, spelled as strconv.Quote does. */
  public String quoted() {
    String bytes = bytes();
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < bytes.length(); ) {
      int lead = bytes.charAt(i);
      int width = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
      String encoded = bytes.substring(i, Math.min(i + width, bytes.length()));
      int rune = new StringConstant(encoded).text().codePointAt(0);
      if (ofRune(rune).bytes().equals(encoded)) {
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
