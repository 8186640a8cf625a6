package jgo.testsuite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import jgo.objfile.tool.Platform;

/**
 * The Windows installation that the tests share. Go's runtime takes its random bytes from a library
 * that Wine 8 lacks, so the installation gets one that forwards to the older routine.
 */
final class WinePrefix {
  private static final Duration LIMIT = Duration.ofMinutes(10);
  private static final String LIBRARY = "bcryptprimitives.dll";
  private static final String EXPORTS = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

  /** For each architecture, the linker that makes the library and the folder where it belongs. */
  private record Flavor(String architecture, String linker, String systemFolder) {}

  private static final List<Flavor> FLAVORS =
      List.of(
          new Flavor("amd64", "x86_64-w64-mingw32-ld", "system32"),
          new Flavor("386", "i686-w64-mingw32-ld", "syswow64"));

  private WinePrefix() {}

  static boolean canRun(Platform platform) {
    return FLAVORS.stream()
        .anyMatch(
            flavor ->
                flavor.architecture.equals(platform.architecture())
                    && Emulator.isInstalled(flavor.linker));
  }

  /** Completes the installation, and returns the variables that select it. */
  static synchronized Map<String, String> prepare() {
    Path prefix = Path.of(System.getProperty("user.home"), ".cache", "jgo-tests", "wine");
    Map<String, String> variables = Map.of("WINEPREFIX", prefix.toString(), "WINEDEBUG", "-all");
    try {
      Files.createDirectories(prefix);
      try (FileChannel lock =
          FileChannel.open(
              prefix.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        for (Flavor flavor : FLAVORS) {
          addLibrary(prefix, flavor, variables);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return variables;
  }

  private static void addLibrary(Path prefix, Flavor flavor, Map<String, String> variables)
      throws IOException {
    Path library = prefix.resolve("drive_c/windows").resolve(flavor.systemFolder).resolve(LIBRARY);
    if (Files.exists(library) || !Emulator.isInstalled(flavor.linker)) {
      return;
    }
    if (!Files.exists(prefix.resolve("system.reg"))) {
      Outcome.ofProcess(prefix, variables, LIMIT, List.of("wineboot", "--init")).succeeded();
    }
    Files.createDirectories(library.getParent());
    Path exports = Files.writeString(prefix.resolve("forward.def"), EXPORTS);
    Outcome.ofProcess(
            prefix,
            flavor.linker,
            "--shared",
            "--entry=0",
            "-o",
            library.toString(),
            exports.toString())
        .succeeded();
  }
}
