package jgo.driver.source;

import java.util.List;

/**
 * What a build needs to know of a source file before compiling it.
 *
 * @param constraint the build constraint as a {@code //go:build} expression, or empty
 * @param packageName the name in the package clause, or empty if there is none
 * @param imports the import paths
 * @param embeds the patterns of {@code //go:embed} lines
 * @param debugSettings the key=value of {@code //go:debug} lines
 */
public record Header(
    String constraint,
    String packageName,
    List<Mention> imports,
    List<Mention> embeds,
    List<Mention> debugSettings) {

  /** A word in a source file, and where it is. */
  public record Mention(String text, int line, int column) {}
}
