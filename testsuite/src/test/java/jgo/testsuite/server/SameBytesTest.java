package jgo.testsuite.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An executable depends on its sources and flags, and on nothing around them. */
class SameBytesTest {
  private static final String SOURCE =
      """
      package main

      import "sync/atomic"

      type Index[T any] struct { Items map[int]T }

      var latest atomic.Pointer[Index[float64]]

      func main() {
        defer func() { println(len(latest.Load().Items)) }()
        latest.Store(&Index[float64]{map[int]float64{1000: 1234.5}})
      }
      """;

  @TempDir Path folder;

  /** Arabic has digits of its own, and Turkish a dotless i. */
  @Test
  void inAnyFolderAndLocaleWithAnyThreadsAndThroughTheServer() throws IOException {
    Path first = buildIn("one", "tr-TR", 1);
    assertEquals(-1, Files.mismatch(first, buildIn("my wörk (2)/deep", "ar-EG", 4)));
    writeModule(folder);
    try (Installation jgo = new Installation(folder)) {
      jgo.run("build -trimpath -o program .").succeeded();
      assertTrue(jgo.server().isAlive());
    }
    assertEquals(-1, Files.mismatch(first, folder.resolve("program")));
  }

  private Path buildIn(String name, String language, int threads) throws IOException {
    Path module = writeModule(folder.resolve(name));
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    try {
      new EmbeddedJgo(Toolbox.standard())
          .with("JGOCACHE", module.resolve(".cache"))
          .run(module, "build", "-trimpath", "-p=" + threads, "-o", "program", ".")
          .succeeded();
    } finally {
      Locale.setDefault(usual);
    }
    return module.resolve("program");
  }

  private static Path writeModule(Path module) throws IOException {
    Files.writeString(Files.createDirectories(module).resolve("main.go"), SOURCE);
    Files.writeString(module.resolve("go.mod"), "module example.com/m\ngo 1.26\n");
    return module;
  }
}
