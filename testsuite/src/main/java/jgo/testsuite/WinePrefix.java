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

  private static final Path PREFIX =
      Path.of(System.getProperty("user.home"), ".cache", "jgo-tests", "wine");

  /** The variables that select the installation. */
  static final Map<String, String> VARIABLES =
      Map.of("WINEPREFIX", PREFIX.toString(), "WINEDEBUG", "-all");

  /** For each architecture, the linker that makes the library and the folder where it belongs. */
  private record Flavor(String architecture, String linker, String systemFolder) {
    Path system() {
      return PREFIX.resolve("drive_c/windows").resolve(systemFolder);
    }
  }

  private static final List<Flavor> FLAVORS =
      List.of(
          new Flavor("amd64", "x86_64-w64-mingw32-ld", "system32"),
          new Flavor("386", "i686-w64-mingw32-ld", "syswow64"));

  private WinePrefix() {}

  /** Completes the installation, and tells whether it runs a platform's programs. */
  static boolean canRun(Platform platform) {
    prepare();
    return FLAVORS.stream()
        .filter(flavor -> flavor.architecture.equals(platform.architecture()))
        .anyMatch(flavor -> Files.exists(flavor.system().resolve(LIBRARY)));
  }

  private static synchronized void prepare() {
    try {
      Files.createDirectories(PREFIX);
      try (FileChannel lock =
          FileChannel.open(
              PREFIX.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        if (!Files.exists(PREFIX.resolve("system.reg"))) {
          Outcome.ofProcess(PREFIX, VARIABLES, LIMIT, List.of("wineboot", "--init")).succeeded();
        }
        for (Flavor flavor : FLAVORS) {
          addLibrary(flavor);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void addLibrary(Flavor flavor) throws IOException {
    Path library = flavor.system().resolve(LIBRARY);
    // Wine's 32-bit half is a package of its own, without which that folder stays empty.
    boolean hasWine = Files.exists(flavor.system().resolve("advapi32.dll"));
    if (Files.exists(library) || !hasWine || !Emulator.isInstalled(flavor.linker)) {
      return;
    }
    Path exports = Files.writeString(PREFIX.resolve("forward.def"), EXPORTS);
    Outcome.ofProcess(
            PREFIX,
            flavor.linker,
            "--shared",
            "--entry=0",
            "-o",
            library.toString(),
            exports.toString())
        .succeeded();
  }
}
