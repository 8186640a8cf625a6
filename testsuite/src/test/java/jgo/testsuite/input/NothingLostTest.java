package jgo.testsuite.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jgo.driver.Main;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever ends a build, the earlier output and the cache stay sound. */
class NothingLostTest {
  private static final byte[] EARLIER = "\177ELF, the earlier output".getBytes(UTF_8);

  private Path folder;
  private Bench bench;

  @BeforeEach
  void writeProgram(@TempDir Path temporary) throws IOException {
    folder = temporary;
    bench = new Bench(folder);
    bench.compileTinyProgram();
    bench.write("out", EARLIER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"compile -o out bad.go", "asm -p p -o out bad.s", "link -L . -o out lib.a"})
  void aMistakeKeepsTheEarlierOutput(String command) throws IOException {
    bench.write("bad.go", "package p\nvar x = undefined\n");
    bench.write("bad.s", "TEXT f(SB), $0\n  NONSENSE\n");
    assertNotEquals(0, bench.run(command).exitCode());
    assertNothingLost();
  }

  @ParameterizedTest
  @ValueSource(strings = {"compile -o out large.go", "link -L . -o out main.a"})
  void aFullDiskKeepsTheEarlierOutput(String command) throws IOException {
    bench.write("large.go", "package p\nvar S = `" + "x".repeat(10_000) + "`\n");
    Outcome outcome = withFilesLimitedTo(2, "tool " + command);
    assertTrue(outcome.err().matches("\\w+: write .*out: File too large\n"), outcome.err());
    assertNothingLost();
  }

  /** Each of the builds starts from what the one before it left in the cache. */
  @Test
  @Tag("long")
  void theCacheSurvivesAFullDiskAKillAndTwoBuildsAtOnce() throws Exception {
    bench.write("hello.go", "package main\nfunc main() { println(6 * 7) }\n");
    String build = "build -o out hello.go";
    assertTrue(withFilesLimitedTo(40, build).err().contains("File too large"));
    assertNothingLost();

    long archives = cachedFiles();
    Process killed = start(build);
    while (killed.isAlive() && cachedFiles() == archives) {
      killed.waitFor(Duration.ofMillis(20));
    }
    assertNotEquals(0, killed.destroyForcibly().waitFor());
    assertArrayEquals(EARLIER, bench.read("out"));

    for (Process rival : List.of(start(build), start(build))) {
      assertEquals(0, rival.waitFor());
    }
    assertEquals("42\n", Outcome.ofProcess(folder, folder.resolve("out").toString()).output());
  }

  private void assertNothingLost() throws IOException {
    assertArrayEquals(EARLIER, bench.read("out"));
    assertEquals(
        List.of(),
        MoreFiles.listFiles(folder).stream()
            .filter(file -> file.getFileName().toString().startsWith("."))
            .toList());
  }

  /** A running build removes files and folders, which {@link Files#walk} cannot bear. */
  private long cachedFiles() {
    return Outcome.ofProcess(folder, "find", "cache", "-name", "*.a").out().lines().count();
  }

  /** A write past this limit fails half way, as on a full disk. */
  private Outcome withFilesLimitedTo(int blocks, String line) {
    List<String> command =
        Lists.newArrayList("sh", "-c", "ulimit -f " + blocks + "; exec \"$@\"", "sh");
    command.addAll(command(line));
    return Outcome.ofProcess(folder, command.toArray(String[]::new));
  }

  private Process start(String line) throws IOException {
    return new ProcessBuilder(command(line)).directory(folder.toFile()).start();
  }

  private List<String> command(String line) {
    List<String> command =
        Lists.newArrayList(
            "env",
            "GOROOT=" + ReferenceToolchain.root(),
            "JGOCACHE=" + folder.resolve("cache"),
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    command.addAll(List.of(line.split(" ")));
    return command;
  }
}
