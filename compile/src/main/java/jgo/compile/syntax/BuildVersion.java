package jgo.compile.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the least Go release that can satisfy a go:build expression. */
final class BuildVersion {
  private static final Pattern TOKEN = Pattern.compile("[\\w.]+|&&|\\|\\||\\S");
  private static final Pattern RELEASE = Pattern.compile("go1(?:\\.(\\d{1,6}))?");
  private static final int ANY = -1;

  private final Deque<String> tokens = new ArrayDeque<>();

  private BuildVersion() {}

  /** Such as "go1.21", or null if the expression implies no release. */
  static @Nullable String of(String expression) {
    if (!expression.contains("go1")) {
      return null;
    }
    BuildVersion reader = new BuildVersion();
    TOKEN.matcher(expression).results().forEach(match -> reader.tokens.add(match.group()));
    int minor = reader.alternatives(false);
    return minor == ANY || !reader.tokens.isEmpty() ? null : "go1." + minor;
  }

  private int alternatives(boolean negated) {
    int least = conjunction(negated);
    while (skip("||")) {
      least = negated ? Math.max(least, conjunction(true)) : Math.min(least, conjunction(false));
    }
    return least;
  }

  private int conjunction(boolean negated) {
    int least = factor(negated);
    while (skip("&&")) {
      least = negated ? Math.min(least, factor(true)) : Math.max(least, factor(false));
    }
    return least;
  }

  private int factor(boolean negated) {
    if (skip("!")) {
      return factor(!negated);
    }
    if (skip("(")) {
      int least = alternatives(negated);
      skip(")");
      return least;
    }
    Matcher release = RELEASE.matcher(tokens.isEmpty() ? "" : tokens.remove());
    if (negated || !release.matches()) {
      return ANY;
    }
    return release.group(1) == null ? 0 : Integer.parseInt(release.group(1));
  }

  private boolean skip(String token) {
    return token.equals(tokens.peek()) && tokens.remove() != null;
  }
}
