package jgo.testsuite.language;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code // ERROR "regexp"} comments of a package's files, to compare with its messages. */
public final class ExpectedErrors {
  private record Expectation(String place, String written, Pattern pattern) {}

  private record Message(String place, String text) {}

  private static final Pattern COMMENT = Pattern.compile("// (?:GC_)?ERROR (.*)");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
  private static final Pattern LINE = Pattern.compile("LINE([+-]\\d+)?");
  private static final Pattern MESSAGE =
      Pattern.compile("(?:[^:]*/)?([^:]*:\\d+)(?::\\d+)?: (.*)", Pattern.DOTALL);

  /** An indented line continues a message. */
  private static final Splitter MESSAGES = Splitter.onPattern("\n(?!\t)").omitEmptyStrings();

  private final List<Expectation> expectations = new ArrayList<>();
  private final Map<String, String> shortNames = new LinkedHashMap<>();

  /** Adds a file, under the name that the compiler was given. */
  public void add(String file, String source) {
    String name = file.substring(file.lastIndexOf('/') + 1);
    shortNames.put(file, name);
    int line = 0;
    for (String text : Splitter.on('\n').split(source)) {
      line++;
      Matcher comment = COMMENT.matcher(text);
      if (!text.contains("////") && comment.find()) {
        for (Matcher quoted = QUOTED.matcher(comment.group(1)); quoted.find(); ) {
          expectations.add(
              new Expectation(
                  name + ":" + line, quoted.group(), pattern(quoted.group(1), name, line)));
        }
      }
    }
  }

  /** Returns one line for each error that is missing from the output or was not expected. */
  public List<String> differences(String output) {
    List<Message> unmatched = messages(output);
    List<String> differences = new ArrayList<>();
    for (Expectation wanted : expectations) {
      if (!unmatched.removeIf(
          message ->
              message.place().equals(wanted.place())
                  && wanted.pattern().matcher(message.text()).find())) {
        differences.add(wanted.place() + ": missing " + wanted.written());
      }
    }
    unmatched.forEach(
        message -> differences.add(message.place() + ": unexpected " + message.text()));
    return differences;
  }

  private List<Message> messages(String output) {
    String shortened = output;
    for (Map.Entry<String, String> file : shortNames.entrySet()) {
      shortened = shortened.replace(file.getKey(), file.getValue());
    }
    List<Message> messages = new ArrayList<>();
    for (String text : MESSAGES.split(shortened)) {
      Matcher parts = MESSAGE.matcher(text);
      messages.add(
          parts.matches() ? new Message(parts.group(1), parts.group(2)) : new Message("-", text));
    }
    return messages;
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
