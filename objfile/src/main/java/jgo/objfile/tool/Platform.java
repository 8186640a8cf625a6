package jgo.objfile.tool;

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
}
