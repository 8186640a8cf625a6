package jgo.runtimego.sources;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A gzipped tar of Go's sources, known by its address and its checksum. */
record SourceArchive(URI address, String sha256) {
  static final SourceArchive OFFICIAL =
      new SourceArchive(
          URI.create("https://go.dev/dl/go" + GoSources.PINNED_VERSION + ".src.tar.gz"),
          "1c646875d0aa8799133184ed57cf79ff24bdefe8c8820470602a9d3d6d9192b8");

  private static final int TIMEOUT_MILLIS = 60_000;

  /** Downloads the archive, checks it, and unpacks it in a new folder. */
  void unpack(Path folder, PrintStream progress) throws IOException {
    Path file = Files.createDirectories(folder).resolve("sources.tar.gz");
    progress.println("jgo: downloading " + address);
    download(file);
    String actual = MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
    if (!actual.equals(sha256)) {
      throw new IOException(address + " has SHA-256 " + actual + ", want " + sha256);
    }
    progress.println("jgo: unpacking Go's sources");
    Process tar =
        new ProcessBuilder("tar", "-xzf", file.toString(), "-C", folder.toString())
            .redirectErrorStream(true)
            .start();
    String complaint = new String(tar.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (tar.onExit().join().exitValue() != 0) {
      throw new IOException("cannot unpack " + address + ": " + complaint.strip());
    }
    Files.delete(file);
  }

  private void download(Path file) throws IOException {
    URLConnection connection = address.toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    try (InputStream body = connection.getInputStream()) {
      Files.copy(body, file);
    } catch (IOException e) {
      throw new IOException(
          "cannot download "
              + address
              + " ("
              + e.getMessage()
              + "); set GOROOT to Go 1.26's sources",
          e);
    }
  }
}
