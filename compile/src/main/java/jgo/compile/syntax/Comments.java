package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.List;

/** Acts on the comments that mean something: line directives and {@code //go:} directives. */
final class Comments {
  private static final long MAX_LINE = 1 << 30;

  final List<Directive> all = new ArrayList<>();
  final List<Directive> stray = new ArrayList<>();

  private final Cursor in;
  private List<Directive> pending = List.of();

  Comments(Cursor in) {
    this.in = in;
  }

  /** The directives since the last declaration or statement, for the declaration that follows. */
  List<Directive> take() {
    List<Directive> taken = pending;
    pending = List.of();
    return taken;
  }

  /** Notes that no declaration follows the pending directives. */
  void abandon() {
    if (!pending.isEmpty()) {
      stray.addAll(take());
    }
  }

  /** Takes a // comment whose text spans the offsets; {@code end} is at the newline. */
  void lineComment(int start, int end) {
    int first = start < end ? in.bytes[start] : 0;
    if (first != 'g' && first != 'l') {
      return;
    }
    String text = in.text(start, in.bytes[end - 1] == '\r' ? end - 1 : end);
    if (text.startsWith("line ") && isLineStart(start - 2)) {
      lineDirective(text.substring(5), start + 5, end + 1);
    } else if (text.startsWith("go:")) {
      goDirective(text.substring(3), start);
    }
  }

  /** Takes a general comment whose text, without delimiters, spans the offsets. */
  void generalComment(int start, int end) {
    if (in.bytes[start] == 'l' && in.text(start, end).startsWith("line ")) {
      lineDirective(in.text(start + 5, end), start + 5, end + 2);
    }
  }

  private boolean isLineStart(int offset) {
    return offset == 0
        || in.bytes[offset - 1] == '\n'
        || offset == 3 && in.rune(0) == Cursor.BYTE_ORDER_MARK;
  }

  private void goDirective(String text, int start) {
    int indent = start - 2;
    while (indent > 0 && (in.bytes[indent - 1] == ' ' || in.bytes[indent - 1] == '\t')) {
      indent--;
    }
    if (!isLineStart(indent)) {
      in.error(start, "misplaced compiler directive");
      return;
    }
    int end = 0;
    while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    Directive directive =
        new Directive(in.file.base() + start, text.substring(0, end), text.substring(end).strip());
    all.add(directive);
    pending = pending.isEmpty() ? new ArrayList<>() : pending;
    pending.add(directive);
  }

  /** Reads "file:line" or "file:line:column" from the right, as file names can hold colons. */
  private void lineDirective(String text, int textOffset, int effectiveOffset) {
    int lastColon = text.lastIndexOf(':');
    if (lastColon < 0) {
      return;
    }
    int previousColon = text.lastIndexOf(':', lastColon - 1);
    long last = number(text.substring(lastColon + 1));
    boolean hasColumn =
        last >= 0
            && previousColon >= 0
            && number(text.substring(previousColon + 1, lastColon)) >= 0;
    int fileEnd = hasColumn ? previousColon : lastColon;
    String lineText = text.substring(fileEnd + 1, hasColumn ? lastColon : text.length());
    long line = number(lineText);
    if (hasColumn && (last == 0 || last > MAX_LINE)) {
      in.error(
          textOffset + lastColon + 1, "invalid column number: " + text.substring(lastColon + 1));
    } else if (line <= 0 || line > MAX_LINE) {
      in.error(textOffset + fileEnd + 1, "invalid line number: " + lineText);
    } else {
      String file = text.substring(0, fileEnd);
      if (hasColumn && file.isEmpty()) {
        file = in.file.adjusted(textOffset).file();
      }
      in.file.addLineDirective(
          effectiveOffset, new Position(file, (int) line, hasColumn ? (int) last : 0));
    }
  }

  /** The value of a string of digits, saturating; -1 for any other string. */
  private static long number(String text) {
    long value = text.isEmpty() ? -1 : 0;
    for (int i = 0; i < text.length(); i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') {
        return -1;
      }
      value = Math.min(value * 10 + digit - '0', MAX_LINE + 1);
    }
    return value;
  }
}
