package jgo.objfile.tool;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The operating system and architecture that code is built for, by their Go names. */
public record Platform(String os, String architecture) {
  public static final Platform LINUX_AMD64 = new Platform("linux", "amd64");

  /** Returns the platform of this machine. */
  public static Platform host() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String architecture = System.getProperty("os.arch");
    return new Platform(
        os.equals("mac") ? "darwin" : os,
        switch (architecture) {
          case "x86_64" -> "amd64";
          case "aarch64" -> "arm64";
          case "x86", "i386" -> "386";
          default -> architecture;
        });
  }

  /** Returns the platform that GOOS and GOARCH select; the default is this machine's. */
  public static Platform of(Invocation invocation) {
    Platform host = host();
    String architecture = invocation.variable("GOARCH", host.architecture);
    switch (architecture) {
      case "arm" -> requireLevel(invocation, "GOARM", "7", "7,hardfloat");
      case "386" -> requireLevel(invocation, "GO386", "sse2");
      default -> {}
    }
    return new Platform(invocation.variable("GOOS", host.os), architecture);
  }

  /** The other levels are older processors, which would fault on the code that jgo makes. */
  private static void requireLevel(Invocation invocation, String variable, String... spellings) {
    String level = invocation.variable(variable, spellings[0]);
    if (!List.of(spellings).contains(level)) {
      throw new ToolException(
          "unsupported %s=%s: jgo builds only for %1$s=%3$s"
              .formatted(variable, level, spellings[0]));
    }
  }

  /** Returns the number in GOAMD64. The other architectures have only level 1. */
  public int level(Invocation invocation) {
    String level = architecture.equals("amd64") ? invocation.variable("GOAMD64", "v1") : "v1";
    if (!level.matches("v[1-4]")) {
      throw new ToolException("unsupported GOAMD64=" + level + ": want one of v1, v2, v3, v4");
    }
    return level.charAt(1) - '0';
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

  /** Returns what ends the name of a program. */
  public String executableSuffix() {
    return os.equals("windows") ? ".exe" : "";
  }
}
