package jgo.testsuite;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.driver.Jgo;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Platform;

/** Runs jgo commands in this JVM, from any number of threads, on the reference's sources. */
public record EmbeddedJgo(Jgo jgo, Map<String, String> environment) {
  /** Builds with the given tools, in a cache under target/ that the tests share. */
  public EmbeddedJgo(Toolbox toolbox) {
    this(
        new Jgo(toolbox),
        Map.of(
            "GOROOT", ReferenceToolchain.root().toString(),
            "JGOCACHE", Path.of("target/jgo-cache").toAbsolutePath().toString()));
  }

  /** Returns the same jgo with one more environment variable. */
  public EmbeddedJgo with(String name, Object value) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put(name, value.toString());
    return new EmbeddedJgo(jgo, variables);
  }

  public Outcome run(Path directory, String... arguments) {
    return Outcome.ofTool(jgo, directory, environment, Host.NONE, List.of(arguments));
  }

  /** Returns the same jgo, building for another platform. */
  public EmbeddedJgo targeting(Platform platform) {
    return with("GOOS", platform.os()).with("GOARCH", platform.architecture());
  }
}
