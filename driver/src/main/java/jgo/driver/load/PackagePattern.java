package jgo.driver.load;

import java.io.File;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import jgo.objfile.tool.ToolFiles;

/** A command-line name for packages: an import path or folder with wildcards, std, cmd or all. */
public final class PackagePattern {
  private static final String WILDCARD = "...";

  private final String text;
  private final Predicate<String> matcher;

  /** Parses a pattern; one that names folders is relative to the given one. */
  public PackagePattern(String text, Path directory) {
    this.text =
        isFolder(text)
            ? ToolFiles.slashed(directory.resolve(text).normalize())
            : text.replaceAll("/+$", "");
    this.matcher = this.text.contains(WILDCARD) ? wildcardMatcher(this.text) : this.text::equals;
  }

  /** Says whether a pattern is a file path rather than an import path. */
  public static boolean isFolder(String text) {
    String slashed = ToolFiles.slashed(text);
    return slashed.startsWith("/")
        || new File(text).isAbsolute()
        || ImportResolver.within(slashed, ".")
        || ImportResolver.within(slashed, "..");
  }

  /** A final /... also matches nothing at all, and no wildcard reaches inside a vendor folder. */
  private static Predicate<String> wildcardMatcher(String text) {
    String any = "(?:(?!(?<![^/])vendor/).)*";
    boolean subtree = text.endsWith("/" + WILDCARD);
    String stem = subtree ? text.substring(0, text.length() - WILDCARD.length() - 1) : text;
    String expression = Pattern.quote(stem).replace(WILDCARD, "\\E" + any + "\\Q");
    return Pattern.compile(subtree ? expression + "(?:/" + any + ")?" : expression)
        .asMatchPredicate();
  }

  public boolean matches(GoPackage candidate) {
    return matches(
        new Location(
            candidate.importPath(),
            candidate.folder(),
            candidate.isStandard(),
            candidate.module()));
  }

  boolean matches(Location location) {
    boolean command = ImportResolver.within(location.importPath(), "cmd");
    return switch (text) {
      case "all" -> true;
      case "std" -> location.standard() && !command;
      case "cmd" -> location.standard() && command;
      default ->
          matcher.test(
              namesFolders() ? ToolFiles.slashed(location.folder()) : location.importPath());
    };
  }

  /** Returns the pattern, with a folder made absolute. */
  String text() {
    return text;
  }

  boolean namesFolders() {
    return isFolder(text);
  }

  boolean namesOnePackage() {
    return !text.contains(WILDCARD)
        && !text.equals("std")
        && !text.equals("cmd")
        && !text.equals("all");
  }

  /** Returns the whole path elements before the first wildcard, below which every match lies. */
  String stem() {
    if (!text.contains(WILDCARD)) {
      return text.equals("cmd") ? text : "";
    }
    return text.substring(0, Math.max(0, text.lastIndexOf('/', text.indexOf(WILDCARD))));
  }
}
