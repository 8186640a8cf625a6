package jgo.objfile.tool;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Shows an error to a person: with its line of source and a caret, in colour unless refused. */
public final class TerminalStyle {
  private static final String ERROR = "1;31";
  private static final String ADVICE = "36";
  private static final String MARGIN = "2";

  /** Of a long line, this many characters are shown on each side of the column. */
  private static final int CONTEXT = 100;

  private final boolean colour;

  private TerminalStyle(boolean colour) {
    this.colour = colour;
  }

  /** Returns the style for a tool's messages, or null if they do not go to a terminal. */
  public static @Nullable TerminalStyle of(Invocation invocation) {
    return invocation.host().isTerminal()
        ? new TerminalStyle(invocation.variable("NO_COLOR", "").isEmpty())
        : null;
  }

  /**
   * Returns the lines for an error. The place stays plain, so that terminals can make a link of it.
   *
   * @param source the line that the error is on, if it is at hand
   * @param column in bytes from 1, or 0 if unknown
   * @param advice what to say beside the caret, if anything
   */
  public String render(Diagnostic error, byte @Nullable [] source, int column, String advice) {
    String message = printable(error.message());
    int firstEnd = (message + "\n").indexOf('\n');
    String headline = paint(ERROR, message.substring(0, firstEnd));
    StringBuilder text =
        new StringBuilder(
            new Diagnostic(error.file(), error.line(), error.column(), headline).toString());
    if (source != null) {
      excerpt(error.line(), source, column, advice, text);
    }
    return text.append(message, firstEnd, message.length()).toString();
  }

  private void excerpt(int line, byte[] source, int column, String advice, StringBuilder text) {
    int split = Math.clamp(column - 1, 0, source.length);
    String before =
        printable(new String(source, 0, split, StandardCharsets.UTF_8).replace("\uFEFF", ""));
    String after =
        printable(
            new String(source, split, source.length - split, StandardCharsets.UTF_8)
                .stripTrailing());
    before =
        before.length() > CONTEXT ? "..." + before.substring(before.length() - CONTEXT) : before;
    after = after.length() > CONTEXT ? after.substring(0, CONTEXT) + "..." : after;
    String number = Strings.padStart(Integer.toString(line), 5, ' ');
    text.append('\n').append(paint(MARGIN, number + " | ")).append(before).append(after);
    if (column > 0) {
      text.append('\n').append(paint(MARGIN, " ".repeat(number.length()) + " | "));
      before.codePoints().forEach(character -> text.append(blankFor(character)));
      text.append(paint(ERROR, "^")).append(advice.isEmpty() ? "" : " " + paint(ADVICE, advice));
    }
  }

  private static String blankFor(int character) {
    if (character == '\t') {
      return "\t";
    }
    return switch (Character.UnicodeScript.of(character)) {
      case INHERITED -> "";
      case HAN, HIRAGANA, KATAKANA, HANGUL -> "  ";
      default -> Character.isEmojiPresentation(character) ? "  " : " ";
    };
  }

  /** Source must not be able to give the terminal commands. */
  private static String printable(String text) {
    return CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\t\n")).replaceFrom(text, '?');
  }

  private String paint(String attributes, String text) {
    return colour ? "\033[" + attributes + "m" + text + "\033[0m" : text;
  }
}
