package jgo.driver.build;

import com.google.common.base.CharMatcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import jgo.driver.load.GoPackage;
import jgo.driver.load.PackagePattern;
import jgo.objfile.tool.ToolException;

/**
 * The values of -gcflags or -ldflags. One without a pattern is for the packages on the command
 * line, and of those that match a package the last one counts.
 */
final class PackageFlags {
  private record Rule(Predicate<GoPackage> applies, List<String> flags) {}

  private final List<Rule> rules = new ArrayList<>();

  PackageFlags(List<String> values, Path directory, Predicate<GoPackage> named) {
    for (String value : values) {
      String text = value.strip();
      int equals = text.indexOf('=');
      if (text.isEmpty() || text.startsWith("-")) {
        rules.add(new Rule(named, split(text)));
      } else if (equals > 0) {
        PackagePattern pattern = new PackagePattern(text.substring(0, equals).strip(), directory);
        rules.add(new Rule(pattern::matches, split(text.substring(equals + 1))));
      } else {
        throw new ToolException("invalid flags \"" + value + "\": want -flags or pattern=-flags");
      }
    }
  }

  List<String> of(GoPackage target) {
    for (Rule rule : rules.reversed()) {
      if (rule.applies().test(target)) {
        return rule.flags();
      }
    }
    return List.of();
  }

  /** Splits at spaces. Quotes count only around a whole word, and there are no escapes. */
  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    for (String rest = text.strip(); !rest.isEmpty(); ) {
      char first = rest.charAt(0);
      boolean quoted = first == '"' || first == '\'';
      int end = quoted ? rest.indexOf(first, 1) : CharMatcher.whitespace().indexIn(rest + " ");
      if (end < 0) {
        throw new ToolException("unterminated " + first + " string in " + text);
      }
      words.add(rest.substring(quoted ? 1 : 0, end));
      rest = rest.substring(quoted ? end + 1 : end).strip();
    }
    return words;
  }
}
