package jgo.compile.inspect;

import com.google.common.html.HtmlEscapers;
import java.util.regex.Pattern;

/** One column of the SSA page, as HTML. */
final class Column {
  /** The names of values, blocks, slots and virtual registers, where they stand alone. */
  private static final Pattern NAME =
      Pattern.compile("(?<![\\w.@/$-])(?:[vbsr]|edge)\\d+(?![\\w.])");

  private final String title;
  private final StringBuilder body = new StringBuilder();

  Column(String title) {
    this.title = title;
  }

  static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }

  /** Adds a line of code, whose names can be clicked. Its source line is 0 if it has none. */
  void addCode(String text, int line) {
    addRow(NAME.matcher(escape(text)).replaceAll("<b data-name=\"$0\">$0</b>"), line);
  }

  void addText(String text, int line) {
    addRow(escape(text), line);
  }

  void addMarkup(String html) {
    body.append(html);
  }

  boolean hasSameBody(Column other) {
    return body.compareTo(other.body) == 0;
  }

  String html(boolean open) {
    return "<details"
        + (open ? " open" : "")
        + "><summary>"
        + escape(title)
        + "</summary><div class=\"body\">"
        + body
        + "</div></details>\n";
  }

  private void addRow(String html, int line) {
    body.append(line == 0 ? "<p><i></i>" : "<p data-line=\"" + line + "\"><i>" + line + "</i>")
        .append(html)
        .append("</p>\n");
  }
}
