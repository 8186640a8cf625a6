package jgo.runtimego.sources;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Says where Go's sources are: in GOROOT, else beside a go on the PATH, else in jgo's own copy. No
 * go binary is ever run to find out.
 */
public final class GoSources {
  /** The release that jgo fetches. Any release of the same series serves if it is installed. */
  static final String PINNED_VERSION = "1.26.3";

  private static final Pattern SAME_SERIES = Pattern.compile("go1\\.26(\\.\\d+)?");

  private final Map<String, String> environment;

  public GoSources(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Returns the folder for what jgo keeps for the user between runs. */
  public Path userCache() {
    String cacheHome = variable("XDG_CACHE_HOME");
    if (!cacheHome.isEmpty()) {
      return Path.of(cacheHome, "jgo");
    }
    String home = variable("HOME");
    return Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".cache", "jgo");
  }

  /** Returns the root of Go's sources, if they are on this machine. */
  public Optional<Path> find() throws IOException {
    List<Path> candidates = new ArrayList<>();
    if (!variable("GOROOT").isEmpty()) {
      candidates.add(Path.of(variable("GOROOT")).toAbsolutePath().normalize());
    }
    Optional<Path> go = onPath("go");
    if (go.isPresent()) {
      Path prefix = go.get().toRealPath().resolveSibling("..").normalize();
      candidates.add(prefix);
      candidates.add(prefix.resolve("go")); // conda's layout
    }
    candidates.add(userCache().resolve("launch/go")); // the launcher's link to those of a release
    candidates.add(condaHome().resolve("go"));
    candidates.add(archiveHome().resolve("go"));
    for (Path root : candidates) {
      if (Files.isRegularFile(root.resolve("VERSION"))
          && Files.isDirectory(root.resolve("src/runtime"))
          && SAME_SERIES.matcher(version(root)).matches()) {
        return Optional.of(root);
      }
    }
    return Optional.empty();
  }

  /** Returns the root of Go's sources, fetching them if need be. */
  public Path findOrFetch(PrintStream progress) throws IOException {
    Optional<Path> found = find();
    if (found.isPresent()) {
      return found.get();
    }
    if (condaClient().isPresent()) {
      return condaCopy(progress);
    }
    return installOnce(archiveHome(), draft -> SourceArchive.OFFICIAL.unpack(draft, progress));
  }

  /** Returns jgo's own copy of conda-forge's Go, binaries included, installing it on first use. */
  public Path condaCopy(PrintStream progress) throws IOException {
    return installOnce(condaHome(), draft -> runConda(draft, progress));
  }

  /** Returns the release in a Go root, such as {@code go1.26.3}. */
  public static String version(Path root) throws IOException {
    return Files.readString(root.resolve("VERSION")).lines().findFirst().orElse("").strip();
  }

  private interface Installer {
    void installInto(Path draft) throws IOException;
  }

  /** The monitor orders this JVM's threads, which a file lock cannot; the lock orders processes. */
  private static synchronized Path installOnce(Path home, Installer installer) throws IOException {
    if (!Files.isDirectory(home)) {
      Files.createDirectories(home.getParent());
      try (FileChannel lock =
          FileChannel.open(
              home.resolveSibling("fetch.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE)) {
        lock.lock();
        if (!Files.isDirectory(home)) {
          try (TemporaryFolder scratch = TemporaryFolder.in(home.getParent(), "fetch-")) {
            Path draft = scratch.path().resolve("draft");
            installer.installInto(draft);
            Files.move(draft, home, StandardCopyOption.ATOMIC_MOVE);
          }
        }
      }
    }
    return home.resolve("go");
  }

  private void runConda(Path prefix, PrintStream progress) throws IOException {
    Path client =
        condaClient()
            .orElseThrow(() -> new IOException("no micromamba, mamba or conda on the PATH"));
    String name = "go-nocgo=" + PINNED_VERSION;
    progress.println("jgo: fetching " + name + " with " + client.getFileName());
    ProcessBuilder builder =
        new ProcessBuilder(
                client.toString(),
                "create",
                "-y",
                "-p",
                prefix.toString(),
                "-c",
                "conda-forge",
                name)
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(
          client.getFileName()
              + " could not install "
              + name
              + "; set GOROOT to Go 1.26's sources\n"
              + said.strip());
    }
  }

  private Path condaHome() {
    return userCache().resolve("go" + PINNED_VERSION);
  }

  private Path archiveHome() {
    return userCache().resolve("go" + PINNED_VERSION + "-src");
  }

  private Optional<Path> condaClient() {
    return onPath("micromamba").or(() -> onPath("mamba")).or(() -> onPath("conda"));
  }

  private Optional<Path> onPath(String program) {
    for (String folder : variable("PATH").split(File.pathSeparator)) {
      Path file = Path.of(folder, File.separatorChar == '\\' ? program + ".exe" : program);
      if (!folder.isEmpty() && Files.isExecutable(file) && Files.isRegularFile(file)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  private String variable(String name) {
    return environment.getOrDefault(name, "");
  }
}
