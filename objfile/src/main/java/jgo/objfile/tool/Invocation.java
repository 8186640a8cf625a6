package jgo.objfile.tool;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Everything that one call of a tool may know about the process that it stands for.
 *
 * @param arguments the command line, without the tool's name
 * @param directory the absolute folder that relative paths start from
 * @param environment the environment variables
 * @param out standard output
 * @param err standard error
 * @param host the services of the driver
 */
public record Invocation(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    PrintStream out,
    PrintStream err,
    Host host) {

  /** Returns the file that a path on the command line names. */
  public Path resolve(String path) {
    return directory.resolve(path);
  }

  /** Returns an environment variable; as for go, an empty one counts as unset. */
  public String variable(String name, String fallback) {
    String value = environment.get(name);
    return value == null || value.isEmpty() ? fallback : value;
  }

  public Invocation withHost(Host replacement) {
    return new Invocation(arguments, directory, environment, out, err, replacement);
  }

  public Invocation withArguments(List<String> replacement) {
    return new Invocation(replacement, directory, environment, out, err, host);
  }

  /**
   * Returns what objects call a source file.
   *
   * @param trimRules the value of {@code -trimpath}
   */
  public String recordedName(String file, String trimRules) {
    String full = ToolFiles.slashed(file);
    String trimmed = GoRelease.trimPath(full, ToolFiles.slashed(trimRules));
    String goRoot = ToolFiles.slashed(variable("GOROOT", ""));
    boolean standard = trimmed.equals(full) && !goRoot.isEmpty() && full.startsWith(goRoot + "/");
    return standard ? "$GOROOT" + full.substring(goRoot.length()) : trimmed;
  }
}
