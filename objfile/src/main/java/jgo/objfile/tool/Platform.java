package jgo.objfile.tool;

import java.util.Map;

/** The operating system and architecture that code is built for, by their Go names. */
public record Platform(String os, String architecture) {
  public static final Platform LINUX_AMD64 = new Platform("linux", "amd64");

  /** Returns the platform that GOOS and GOARCH select. */
  public static Platform of(Invocation invocation) {
    return new Platform(
        invocation.variable("GOOS", LINUX_AMD64.os),
        invocation.variable("GOARCH", LINUX_AMD64.architecture));
  }

  @Override
  public String toString() {
    return os + "/" + architecture;
  }

  /** Returns the platform that is written as {@code os/architecture}. */
  public static Platform parse(String pair) {
    int slash = pair.indexOf('/');
    return new Platform(pair.substring(0, Math.max(slash, 0)), pair.substring(slash + 1));
  }

  /** Returns the environment variables that select this platform. */
  public Map<String, String> variables() {
    return Map.of("GOOS", os, "GOARCH", architecture);
  }
}
