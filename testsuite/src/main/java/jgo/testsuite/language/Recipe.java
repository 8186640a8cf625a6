package jgo.testsuite.language;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The first comment of a test, such as {@code // errorcheck -lang=go1.17}.
 *
 * @param flags those for the compiler, or for the go command if the action builds a program
 * @param settings the flags that are addressed to the runner, with their values
 * @param arguments further source files, and then the arguments of the program
 */
record Recipe(
    Action action,
    List<String> flags,
    List<String> linkerFlags,
    Map<String, String> settings,
    List<String> arguments) {

  private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]|'[^']*'|\"[^\"]*\")+");
  private static final Set<String> SWITCHES = Set.of("-0", "-1", "-s");
  private static final Set<String> VALUED =
      Set.of("-t", "-goexperiment", "-godebug", "-gomodversion");

  /** Flags that make gc report its decisions, or that select a variant of gc. */
  private static final Pattern ABOUT_GC =
      Pattern.compile("(^|[ =])-(m|live|race|dynlink|d=(?!(panic|ssa/check(/[\\w=]+)?)( |$)))\\b");

  /** Reads a test's recipe; empty if it has none that the runner knows. */
  static Optional<Recipe> of(String source) {
    String line =
        source
            .lines()
            .filter(each -> !each.isBlank() && !each.startsWith("//go:build"))
            .findFirst()
            .orElse("");
    Deque<String> words = new ArrayDeque<>();
    WORD.matcher(line.replaceFirst("^//", ""))
        .results()
        .forEach(word -> words.add(word.group().replaceAll("['\"]", "")));
    return Optional.ofNullable(words.poll())
        .flatMap(Action::named)
        .map(action -> parse(action, words));
  }

  private static Recipe parse(Action action, Deque<String> words) {
    List<String> flags = new ArrayList<>();
    List<String> linkerFlags = new ArrayList<>();
    Map<String, String> settings = new HashMap<>();
    List<String> current = flags;
    while (!words.isEmpty() && words.peek().startsWith("-")) {
      String flag = words.remove();
      if (SWITCHES.contains(flag) || VALUED.contains(flag)) {
        settings.put(flag, VALUED.contains(flag) ? words.remove() : "");
      } else if (flag.equals("-ldflags")) {
        current = linkerFlags;
      } else {
        current.add(flag.equals("-gcflags") ? flag + "=" + words.remove() : flag);
      }
    }
    return new Recipe(action, flags, linkerFlags, settings, List.copyOf(words));
  }

  /** Whether the test describes gc and not Go. */
  boolean isAboutGc() {
    return settings.containsKey("-goexperiment")
        || ABOUT_GC.matcher(String.join(" ", flags)).find();
  }

  /** Whether a check of errors expects the compiler to fail. */
  boolean expectsFailure() {
    return !settings.containsKey("-0");
  }

  /** Whether each file of the test's folder is a package by itself. */
  boolean hasPackageForEachFile() {
    return settings.containsKey("-s");
  }
}
