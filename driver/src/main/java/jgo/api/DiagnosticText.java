package jgo.api;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a build's messages, whose form is the same whichever tool or cache entry they come from.
 */
final class DiagnosticText {
  /** A line that starts with a tab continues a message. */
  private static final Splitter MESSAGES = Splitter.onPattern("\\R(?!\t)").omitEmptyStrings();

  private static final Pattern PLACED =
      Pattern.compile("(?:jgo: )?([^\n]+?):(\\d{1,9})(?::(\\d{1,9}))?: (.*)", Pattern.DOTALL);
  private static final String PACKAGE_HEADING = "# ";

  private DiagnosticText() {}

  static List<Diagnostic> parse(String text, Path directory) {
    return MESSAGES
        .splitToStream(text)
        .filter(message -> !message.startsWith(PACKAGE_HEADING))
        .map(message -> parseOne(message, directory))
        .toList();
  }

  private static Diagnostic parseOne(String text, Path directory) {
    Matcher parts = PLACED.matcher(text);
    if (!parts.matches()) {
      return new Diagnostic(Optional.empty(), 0, 0, text);
    }
    int column = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
    return new Diagnostic(
        Optional.of(directory.resolve(parts.group(1)).normalize()),
        Integer.parseInt(parts.group(2)),
        column,
        parts.group(4));
  }
}
