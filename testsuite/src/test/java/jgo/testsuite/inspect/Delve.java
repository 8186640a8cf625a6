package jgo.testsuite.inspect;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.stream.Stream;
import jgo.runtimego.sources.GoSources;
import jgo.runtimego.sources.TemporaryFolder;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.Assumptions;

/** Go's own debugger, which is installed from conda-forge on first use. */
final class Delve {
  private static final String VERSION = "1.26";

  private Delve() {}

  static synchronized Path program() throws IOException {
    Path home = new GoSources(System.getenv()).userCache().resolve("delve" + VERSION);
    if (!Files.isDirectory(home)) {
      Optional<String> client =
          Stream.of("micromamba", "mamba", "conda").filter(Emulator::isInstalled).findFirst();
      Assumptions.assumeTrue(client.isPresent(), "Delve needs micromamba, mamba or conda");
      try (TemporaryFolder scratch =
          TemporaryFolder.in(Files.createDirectories(home.getParent()), "fetch-")) {
        Path draft = scratch.path().resolve("draft");
        Outcome.ofProcess(
                scratch.path(),
                client.orElseThrow(),
                "create",
                "-y",
                "--no-deps",
                "-p",
                draft.toString(),
                "-c",
                "conda-forge",
                "delve=" + VERSION)
            .succeeded();
        Files.move(draft, home, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    return home.resolve("bin/dlv");
  }
}
