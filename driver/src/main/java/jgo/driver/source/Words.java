package jgo.driver.source;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads the bare words and Go string literals of which directives and go.mod lines consist. */
public final class Words {
  private Words() {}

  /**
   * Splits a line at white space, unquoting literals and dropping a final comment.
   *
   * @param punctuation the characters that are words by themselves
   * @throws IllegalArgumentException if a literal is malformed
   */
  public static List<String> split(String line, String punctuation) {
    List<String> words = new ArrayList<>();
    int position = 0;
    while (position < line.length() && !line.startsWith("//", position)) {
      char first = line.charAt(position);
      int end = position + 1;
      if (first == '"' || first == '`') {
        end = literalEnd(line, position);
        words.add(unquote(line.substring(position, end)));
      } else if (punctuation.indexOf(first) >= 0) {
        words.add(String.valueOf(first));
      } else if (!Character.isWhitespace(first)) {
        while (end < line.length()
            && !Character.isWhitespace(line.charAt(end))
            && punctuation.indexOf(line.charAt(end)) < 0
            && !line.startsWith("//", end)) {
          end++;
        }
        words.add(line.substring(position, end));
      }
      position = end;
    }
    return words;
  }

  private static int literalEnd(String line, int start) {
    char quote = line.charAt(start);
    for (int i = start + 1; i < line.length(); i++) {
      if (line.charAt(i) == quote) {
        return i + 1;
      }
      if (quote == '"' && line.charAt(i) == '\\') {
        i++;
      }
    }
    throw new IllegalArgumentException("string not terminated");
  }

  private static String unquote(String literal) {
    String body = literal.substring(1, literal.length() - 1);
    if (literal.charAt(0) == '`' || body.indexOf('\\') < 0) {
      return body;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int position = 0;
    for (int slash; (slash = body.indexOf('\\', position)) >= 0; ) {
      bytes.writeBytes(body.substring(position, slash).getBytes(StandardCharsets.UTF_8));
      position = unescape(body, slash + 1, bytes);
    }
    bytes.writeBytes(body.substring(position).getBytes(StandardCharsets.UTF_8));
    return bytes.toString(StandardCharsets.UTF_8);
  }

  /** Decodes the escape whose letter is at start, and returns where it ends. */
  private static int unescape(String body, int start, ByteArrayOutputStream bytes) {
    char letter = body.charAt(start);
    int simple = "abfnrtv\\\"".indexOf(letter);
    if (simple >= 0) {
      bytes.write("\007\b\f\n\r\t\013\\\"".charAt(simple));
      return start + 1;
    }
    int end = start + (letter == 'U' ? 9 : letter == 'u' ? 5 : 3);
    if (end > body.length()) {
      throw new IllegalArgumentException("invalid escape in string");
    }
    switch (letter) {
      case 'x' -> bytes.write(Integer.parseInt(body, start + 1, end, 16));
      case 'u', 'U' ->
          bytes.writeBytes(
              Character.toString(Integer.parseInt(body, start + 1, end, 16))
                  .getBytes(StandardCharsets.UTF_8));
      default -> bytes.write(Integer.parseInt(body, start, end, 8));
    }
    return end;
  }
}
