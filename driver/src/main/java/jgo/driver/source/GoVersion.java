package jgo.driver.source;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A version of the Go language: the N of go1.N. */
public record GoVersion(int minor) {
  /** The newest version that jgo compiles. */
  public static final GoVersion CURRENT = new GoVersion(26);

  /** The version of a module that does not state one. */
  public static final GoVersion UNSTATED = new GoVersion(16);

  private static final Pattern SYNTAX = Pattern.compile("1\\.(\\d{1,4})(\\.\\d+|(rc|beta)\\d+)?");

  /** Parses a release as go.mod spells it, such as 1.21 or 1.26.3. */
  public static Optional<GoVersion> parse(String text) {
    Matcher matcher = SYNTAX.matcher(text);
    return matcher.matches()
        ? Optional.of(new GoVersion(Integer.parseInt(matcher.group(1))))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "go1." + minor;
  }
}
