package jgo.runtimego.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoSourcesTest {
  private final PrintStream silent = new PrintStream(OutputStream.nullOutputStream());

  @TempDir Path folder;

  @Test
  void passesOverARootOfAnotherRelease() throws IOException {
    Path old = root("old", "go1.25.4");
    Path installed = root("installed", "go1.26.1");
    Path bin = Files.createDirectory(installed.resolve("bin"));
    assertTrue(Files.createFile(bin.resolve("go")).toFile().setExecutable(true));

    assertEquals(
        Optional.empty(),
        new GoSources(Map.of("HOME", folder.toString(), "GOROOT", old.toString())).find());
    assertEquals(
        Optional.of(installed.toRealPath()),
        new GoSources(
                Map.of("HOME", folder.toString(), "GOROOT", old.toString(), "PATH", bin.toString()))
            .find());
  }

  @Test
  void unpacksAnArchiveOnlyIfItsChecksumIsRight() throws IOException, InterruptedException {
    root("go", "go1.26.3");
    assertEquals(
        0,
        new ProcessBuilder("tar", "-czf", "go.tgz", "go")
            .directory(folder.toFile())
            .start()
            .waitFor());
    Path archive = folder.resolve("go.tgz");
    String checksum = Hashing.sha256().hashBytes(Files.readAllBytes(archive)).toString();

    new SourceArchive(archive.toUri(), checksum).unpack(folder.resolve("good"), silent);
    assertEquals("go1.26.3", GoSources.version(folder.resolve("good/go")));
    assertThrows(
        IOException.class,
        () -> new SourceArchive(archive.toUri(), "0").unpack(folder.resolve("bad"), silent));
    assertFalse(Files.exists(folder.resolve("bad/go")));
  }

  @Test
  void generatesAMissingFileOutsideTheTree() throws IOException {
    GoRoot root = GoRoot.open(root("go", "go1.26.2"), folder.resolve("generated"));
    Path file = root.missingFile("internal/buildcfg").orElseThrow();

    assertTrue(file.startsWith(folder.resolve("generated")));
    assertTrue(Files.readString(file).contains("version = \"go1.26.2\""));
    assertEquals(Optional.empty(), root.missingFile("fmt"));
  }

  @Test
  void repeatsWhatCondaSaysOnlyIfItFails() throws IOException {
    Path conda = Files.createDirectory(folder.resolve("bin")).resolve("micromamba");
    Files.writeString(conda, "#!/bin/sh\necho no such channel\nexit 1\n");
    assertTrue(conda.toFile().setExecutable(true));
    GoSources sources =
        new GoSources(Map.of("HOME", folder.toString(), "PATH", conda.getParent().toString()));
    ByteArrayOutputStream progress = new ByteArrayOutputStream();

    IOException failure =
        assertThrows(
            IOException.class, () -> sources.findOrFetch(new PrintStream(progress, true, UTF_8)));

    assertTrue(failure.getMessage().endsWith("sources\nno such channel"), failure.getMessage());
    assertEquals("jgo: fetching go-nocgo=1.26.3 with micromamba\n", progress.toString(UTF_8));
  }

  private Path root(String name, String version) throws IOException {
    Path root = folder.resolve(name);
    Files.createDirectories(root.resolve("src/runtime"));
    Files.writeString(root.resolve("VERSION"), version + "\ntime 2026-01-01T00:00:00Z\n");
    return root;
  }
}
