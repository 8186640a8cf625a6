package jgo.testsuite.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.objfile.tool.Diagnostic;

/** Compares diagnostics with the {@code // ERROR "regexp"} comments of a file in GOROOT/test. */
final class ExpectedErrors {
  private static final Pattern COMMENT = Pattern.compile("// (?:GC_)?ERROR (.*)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
  private static final Pattern LINE = Pattern.compile("LINE([+-]\\d+)?");

  private ExpectedErrors() {}

  /** One line for each error that is missing or was not expected. */
  static List<String> differences(String fileName, List<String> lines, List<Diagnostic> actual) {
    List<String> differences = new ArrayList<>();
    List<Diagnostic> unmatched = new ArrayList<>(actual);
    for (int i = 0; i < lines.size(); i++) {
      int line = i + 1;
      Matcher comment = COMMENT.matcher(lines.get(i));
      if (lines.get(i).contains("////") || !comment.find()) {
        continue;
      }
      for (Matcher quoted = QUOTED.matcher(comment.group(1)); quoted.find(); ) {
        Predicate<String> matches = pattern(quoted.group(1), fileName, line).asPredicate();
        if (!unmatched.removeIf(
            error ->
                error.line() == line
                    && matches.test(error.message().replace(error.file(), fileName)))) {
          differences.add(line + ": missing " + quoted.group());
        }
      }
    }
    unmatched.forEach(error -> differences.add(error.line() + ": unexpected " + error.message()));
    return differences;
  }

  private static Pattern pattern(String goSyntax, String fileName, int line) {
    String located =
        LINE.matcher(goSyntax)
            .replaceAll(
                mark ->
                    fileName
                        + ":"
                        + (line + (mark.group(1) == null ? 0 : Integer.parseInt(mark.group(1)))));
    // Go takes a brace that starts no repetition, and a bracket inside a class, literally.
    return Pattern.compile(
        located.replaceAll("(?<!\\\\)\\{(?!\\d)", "\\\\{").replace("[[]", "\\["));
  }
}
