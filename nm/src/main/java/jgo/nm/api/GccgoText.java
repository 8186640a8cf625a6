package jgo.nm.api;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor in gccgo's export data. It holds one char for each byte, as the lengths count bytes. */
final class GccgoText {
  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");
  private static final Pattern WORD = Pattern.compile("[^\\s<>(),;\"]+");

  private final String text;
  private int position;

  GccgoText(byte[] bytes) {
    this.text = new String(bytes, StandardCharsets.ISO_8859_1);
  }

  boolean atEnd() {
    return position >= text.length();
  }

  /** Tells whether exactly this comes next, blanks included. */
  boolean startsWith(String prefix) {
    return text.startsWith(prefix, position);
  }

  /** Tells whether this comes next on the line. */
  boolean at(String prefix) {
    skipBlanks();
    return startsWith(prefix);
  }

  boolean skip(String prefix) {
    boolean found = at(prefix);
    position += found ? prefix.length() : 0;
    return found;
  }

  void expect(String prefix) {
    if (!skip(prefix)) {
      throw new IllegalArgumentException("expected " + prefix);
    }
  }

  /** Takes all up to a delimiter, and the delimiter. */
  String until(String delimiter) {
    int end = text.indexOf(delimiter, position);
    String taken = text.substring(position, end < 0 ? text.length() : end);
    position += taken.length() + delimiter.length();
    return decode(taken);
  }

  String word() {
    return take(WORD);
  }

  /** Takes a string in Go's syntax, and returns it with its quotes. */
  String quoted() {
    return take(QUOTED);
  }

  /** Ends the line of a function, after which its body may follow for inlining. */
  void endFunction() {
    int body = skip("<inl:") ? Integer.parseUnsignedInt(until(">")) : 0;
    until("\n");
    position = Math.addExact(position, Math.max(0, body));
  }

  private String take(Pattern pattern) {
    skipBlanks();
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      throw new IllegalArgumentException("expected " + pattern);
    }
    position = matcher.end();
    return decode(matcher.group());
  }

  private void skipBlanks() {
    while (startsWith(" ")) {
      position++;
    }
  }

  private static String decode(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }
}
