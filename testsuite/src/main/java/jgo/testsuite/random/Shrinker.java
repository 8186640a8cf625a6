package jgo.testsuite.random;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a failing program small, largest pieces first. Building costs much the same for one program
 * as for many, so each step tries many changes singly, and then the good ones together.
 */
final class Shrinker {
  private static final int CHANGES_PER_STEP = 24;

  /** Tells which of some programs still fail. */
  @FunctionalInterface
  interface Judge {
    List<Boolean> fail(List<String> programs) throws IOException;
  }

  private record Change(Code from, Code to) {}

  private final Code program;
  private final Judge judge;
  private final Set<Change> rejected = new HashSet<>();
  private Map<Code, Code> replacements = Map.of();

  Shrinker(Code program, Judge judge) {
    this.program = program;
    this.judge = judge;
  }

  String shrink() throws IOException {
    for (List<Change> changes = untried(); !changes.isEmpty(); changes = untried()) {
      List<Boolean> fail =
          judge.fail(
              changes.stream().map(change -> program.text(with(replacements, change))).toList());
      List<Map<Code, Code>> combinations = new ArrayList<>();
      for (int i = 0; i < changes.size(); i++) {
        Map<Code, Code> last = combinations.isEmpty() ? replacements : combinations.getLast();
        if (!fail.get(i)) {
          rejected.add(changes.get(i));
        } else if (!last.containsKey(changes.get(i).from())
            && isValid(with(last, changes.get(i)))) {
          combinations.add(with(last, changes.get(i)));
        }
      }
      if (!combinations.isEmpty()) {
        int best = judge.fail(combinations.stream().map(program::text).toList()).lastIndexOf(true);
        replacements = combinations.get(Math.max(best, 0));
      }
    }
    return program.text(replacements);
  }

  private List<Change> untried() {
    Map<Code, Integer> sizes = new LinkedHashMap<>();
    program.walk(replacements, code -> sizes.put(code, code.text(replacements).length()), _ -> {});
    return sizes.keySet().stream()
        .sorted(Comparator.comparing(sizes::get).reversed())
        .flatMap(
            code -> code.substitutes().stream().map(substitute -> new Change(code, substitute)))
        .filter(change -> !rejected.contains(change))
        .filter(change -> change.to().text(replacements).length() < sizes.get(change.from()))
        .filter(change -> isValid(with(replacements, change)))
        .limit(CHANGES_PER_STEP)
        .toList();
  }

  /** Tells whether no declaration is gone that is still needed. */
  private boolean isValid(Map<Code, Code> candidate) {
    Set<String> words =
        Set.copyOf(Splitter.onPattern("[^\\w@]+").splitToList(program.text(candidate)));
    return candidate.keySet().stream()
        .map(Code::declared)
        .noneMatch(name -> name != null && words.contains(name));
  }

  private static Map<Code, Code> with(Map<Code, Code> replacements, Change change) {
    Map<Code, Code> more = new HashMap<>(replacements);
    more.put(change.from(), change.to());
    return more;
  }
}
