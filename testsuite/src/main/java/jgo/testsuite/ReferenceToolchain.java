package jgo.testsuite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.runtimego.sources.GoSources;

/** gc, the oracle that tests compare jgo with. */
public final class ReferenceToolchain {
  private static final Duration LIMIT = Duration.ofMinutes(15);

  private ReferenceToolchain() {}

  /** Returns gc's GOROOT: JGO_REFERENCE_ROOT, else jgo's conda copy, installed on first use. */
  public static Path root() {
    String chosen = System.getenv("JGO_REFERENCE_ROOT");
    if (chosen != null && !chosen.isEmpty()) {
      return Path.of(chosen).toAbsolutePath();
    }
    try {
      return new GoSources(System.getenv()).condaCopy(System.err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns one of the binaries that gc ships, such as compile, asm or link. */
  public static Path tool(String name) {
    return root().resolve("pkg/tool/linux_amd64").resolve(name);
  }

  /** Returns the variables that shield gc from the user's settings and from the network. */
  public static Map<String, String> environment() {
    return Map.of(
        "GOROOT", root().toString(),
        "GOOS", "linux",
        "GOARCH", "amd64",
        "CGO_ENABLED", "0",
        "GOTOOLCHAIN", "local",
        "GOFLAGS", "",
        "GOPROXY", "off",
        "GOENV", "off");
  }

  /** Runs the go command and returns its standard output; a failure fails the test. */
  public static String go(Path directory, String... arguments) {
    return tryGo(directory, Map.of(), arguments).succeeded().out();
  }

  /** Runs the go command with some variables overridden, however it ends. */
  public static Outcome tryGo(Path directory, Map<String, String> overrides, String... arguments) {
    List<String> command = new ArrayList<>(List.of(root().resolve("bin/go").toString()));
    command.addAll(List.of(arguments));
    Map<String, String> variables = new HashMap<>(environment());
    variables.putAll(overrides);
    return Outcome.ofProcess(directory, variables, LIMIT, command);
  }
}
