package jgo.testsuite.targets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Everything builds for the supported platforms, and nothing for the others. */
class BuildingTest {
  @TempDir Path folder;

  @Tag("long")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "linux/amd64",
        "linux/arm64",
        "linux/386",
        "linux/arm",
        "windows/amd64",
        "windows/arm64",
        "windows/386",
        "darwin/amd64",
        "darwin/arm64"
      })
  void buildsTheLibraryAndTheGoCommand(String pair) {
    Platform platform = Platform.parse(pair);
    EmbeddedJgo jgo = Tour.JGO.targeting(platform);
    jgo.run(folder, "build", "std").succeeded();
    jgo.run(folder, "build", "cmd/go").succeeded();
    String settings =
        ReferenceToolchain.go(folder, "version", "-m", "go" + platform.executableSuffix());
    assertTrue(settings.contains("GOARCH=" + platform.architecture() + "\n"), settings);
  }

  @ParameterizedTest
  @CsvSource({
    "arm, GOARM, 5, 'unsupported GOARM=5: jgo builds only for GOARM=7'",
    "arm, GOARM, '7,softfloat', 'unsupported GOARM=7,softfloat'",
    "386, GO386, softfloat, 'unsupported GO386=softfloat: jgo builds only for GO386=sse2'",
    "386, GOOS, darwin, 'pair darwin/386; jgo builds for linux/amd64, '"
  })
  void everyToolRefusesOtherPlatforms(
      String architecture, String variable, String value, String complaint) {
    EmbeddedJgo jgo = Tour.JGO.with("GOARCH", architecture).with(variable, value);
    for (String line : new String[] {"build", "tool compile", "tool asm", "tool link"}) {
      Outcome outcome = jgo.run(folder, (line + " x").split(" "));
      assertEquals(1, outcome.exitCode(), line);
      assertTrue(outcome.output().contains(complaint), outcome.output());
    }
  }

  @Test
  void objectsOfTwoPlatformsDoNotMix() throws IOException {
    Files.writeString(folder.resolve("a.go"), "package a\nfunc F() {}\n");
    Files.writeString(
        folder.resolve("b.go"), "package main\nimport \"a\"\nfunc main() { a.F() }\n");
    Tour.JGO.with("GOOS", "windows").run(folder, "tool", "compile", "-p", "a", "a.go").succeeded();
    Outcome compiled = Tour.JGO.run(folder, "tool", "compile", "-I", ".", "b.go");
    Outcome linked = Tour.JGO.run(folder, "tool", "link", "a.o");
    for (Outcome outcome : new Outcome[] {compiled, linked}) {
      assertTrue(outcome.exitCode() != 0 && outcome.output().contains("windows"), outcome.output());
    }
  }
}
