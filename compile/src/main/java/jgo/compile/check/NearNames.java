package jgo.compile.check;

import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import jgo.compile.syntax.Problems;
import jgo.compile.types.Universe;

/** Finds the name that a misspelt one was probably meant to be. */
final class NearNames {
  /** After this many errors nobody reads the advice, and finding it takes time. */
  private static final int MOST_ERRORS = 50;

  private static final int LONGEST = 100;

  private NearNames() {}

  /** Advises on a name that no scope around it declares. */
  static void suggest(Problems problems, int position, String name, Scope innermost) {
    Stream<String> declared =
        Stream.iterate(innermost, Objects::nonNull, scope -> scope.parent)
            .flatMap(scope -> scope.bindings().stream())
            .map(binding -> binding.entity.name());
    suggest(problems, position, name, Stream.concat(declared, Universe.names().stream().sorted()));
  }

  /** Of candidates that are equally near, the first wins. */
  static void suggest(Problems problems, int position, String name, Stream<String> candidates) {
    if (problems.count() > MOST_ERRORS || name.length() > LONGEST) {
      return;
    }
    int allowed = name.length() / 3;
    candidates
        .filter(
            other ->
                Math.abs(other.length() - name.length()) <= allowed
                    && distance(name, other) <= allowed)
        .min(Comparator.comparingInt(other -> distance(name, other)))
        .ifPresent(near -> problems.advise(position, "did you mean " + near + "?"));
  }

  /** Counts insertions, deletions, replacements and swaps of neighbours. Case is free. */
  private static int distance(String first, String second) {
    String left = first.toLowerCase(Locale.ROOT);
    String right = second.toLowerCase(Locale.ROOT);
    int[][] costs = new int[left.length() + 1][right.length() + 1];
    for (int i = 0; i <= left.length(); i++) {
      for (int j = 0; j <= right.length(); j++) {
        if (i == 0 || j == 0) {
          costs[i][j] = i + j;
          continue;
        }
        int replaced = costs[i - 1][j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
        costs[i][j] = Math.min(replaced, Math.min(costs[i - 1][j], costs[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && left.charAt(i - 1) == right.charAt(j - 2)
            && left.charAt(i - 2) == right.charAt(j - 1)) {
          costs[i][j] = Math.min(costs[i][j], costs[i - 2][j - 2] + 1);
        }
      }
    }
    return costs[left.length()][right.length()];
  }
}
