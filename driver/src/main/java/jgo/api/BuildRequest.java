package jgo.api;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jgo.objfile.tool.Platform;

/** What to build. A request never changes: each method returns another. */
public final class BuildRequest {
  private final Path directory;
  private final Path output;
  private final List<String> flags;
  private final Map<String, String> variables;

  private BuildRequest(
      Path directory, Path output, List<String> flags, Map<String, String> variables) {
    this.directory = directory;
    this.output = output;
    this.flags = flags;
    this.variables = variables;
  }

  /**
   * Asks for one package, for the target that the toolchain's environment selects.
   *
   * @param directory the package's folder, which is in a Go module
   * @param output where to write the program, or the archive if the package is not {@code main}
   * @return the request
   */
  public static BuildRequest of(Path directory, Path output) {
    return new BuildRequest(
        directory.toAbsolutePath().normalize(), output.toAbsolutePath(), List.of(), Map.of());
  }

  /**
   * Chooses the target.
   *
   * @param os a value of {@code GOOS}, such as {@code windows}
   * @param architecture a value of {@code GOARCH}, such as {@code arm64}
   * @return the changed request
   */
  public BuildRequest target(String os, String architecture) {
    return new BuildRequest(directory, output, flags, new Platform(os, architecture).variables());
  }

  /**
   * Adds flags of {@code jgo build}.
   *
   * @param more flags such as {@code -trimpath} and {@code -ldflags=-s}
   * @return the changed request
   */
  public BuildRequest flags(String... more) {
    return new BuildRequest(
        directory, output, Stream.concat(flags.stream(), Stream.of(more)).toList(), variables);
  }

  Path directory() {
    return directory;
  }

  Map<String, String> variables() {
    return variables;
  }

  List<String> command() {
    return ImmutableList.<String>builder()
        .add("build")
        .addAll(flags)
        .add("-o", output.toString(), ".")
        .build();
  }
}
