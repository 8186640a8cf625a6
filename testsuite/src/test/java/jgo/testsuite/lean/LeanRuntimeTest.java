package jgo.testsuite.lean;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import jgo.testsuite.language.LanguageSuite;
import jgo.testsuite.language.LanguageTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Builds programs with the lean runtime, and runs them on both of its platforms. */
class LeanRuntimeTest {
  static final List<String> PLATFORMS = List.of("linux/amd64", "linux/arm64");

  private static final String HOST = "linux/amd64";
  private static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());
  private static final Path RESOURCES = Path.of("src/test/resources/lean").toAbsolutePath();
  private static final int SHARDS = 8;

  @TempDir Path folder;

  private static Emulator emulator(String pair) {
    return Emulator.find(Platform.parse(pair))
        .orElseGet(() -> abort("nothing installed here runs " + pair));
  }

  private Outcome tryBuild(EmbeddedJgo jgo, Path source, String... flags) {
    List<String> command = Lists.newArrayList("build", "-runtime=lean", "-o", "program");
    command.addAll(List.of(flags));
    command.add(source.toString());
    return jgo.run(folder, command.toArray(String[]::new));
  }

  private Path build(String pair, Path source, String... flags) {
    tryBuild(JGO.targeting(Platform.parse(pair)), source, flags).succeeded();
    return folder.resolve("program");
  }

  private Path source(String text) throws IOException {
    return Files.writeString(folder.resolve("main.go"), "package main\n" + text + "\n");
  }

  @ParameterizedTest
  @FieldSource("PLATFORMS")
  void runsTheLanguageWithoutGoSources(String pair) throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    Map<String, String> variables =
        Map.of("HOME", home.toString(), "JGOCACHE", folder.resolve("cache").toString());
    EmbeddedJgo alone = new EmbeddedJgo(JGO.jgo(), variables).targeting(Platform.parse(pair));
    tryBuild(alone, RESOURCES.resolve("bare.go")).succeeded();
    assertFalse(Files.exists(home.resolve(".cache")), "something was fetched");
    assertEquals(
        "done 1.5 -3 true\n", emulator(pair).run(folder.resolve("program")).succeeded().output());
  }

  @ParameterizedTest
  @FieldSource("PLATFORMS")
  void runsTheLibraryAndFailsAsGcDoes(String pair) {
    Emulator emulator = emulator(pair);
    Path source = RESOURCES.resolve("library.go");
    Path program = build(pair, source);
    ReferenceToolchain.tryGo(folder, Map.of(), "build", "-o", "by-gc", source.toString())
        .succeeded();
    Path reference = folder.resolve("by-gc");
    assertEquals(
        emulator(HOST).run(reference, "two words").succeeded().output(),
        emulator.run(program, "two words").succeeded().output());
    for (String how : List.of("error", "value", "nested", "nil", "map", "deadlock", "unlock")) {
      Outcome outcome = emulator.run(program, "-fail", how);
      assertEquals(report(emulator(HOST).run(reference, "-fail", how)), report(outcome));
      assertTrue(outcome.err().contains("main.main()\n\t" + source + ":"), outcome.err());
      assertEquals(2, outcome.exitCode());
    }
    String dump = emulator.run(program, "-fail", "quit").err();
    assertTrue(dump.startsWith("SIGQUIT: quit\n") && dump.contains("main.main()"), dump);
  }

  /** Returns what a failed program says before its frames, without addresses. */
  private static String report(Outcome outcome) {
    return outcome
        .err()
        .replaceFirst("(?s)(goroutine 1 \\[.*?\n).*", "$1")
        .replaceAll("0x\\w+", "");
  }

  @ParameterizedTest
  @FieldSource("PLATFORMS")
  void programsAreSmall(String pair) throws IOException {
    Path printing = source("func main() { println(\"hello\") }");
    long size = Files.size(build(pair, printing, "-ldflags=-s"));
    assertTrue(size <= 48 << 10, size + " bytes with println");
    Path formatting = source("import \"fmt\"\nfunc main() { fmt.Println(\"hello\") }");
    size = Files.size(build(pair, formatting, "-ldflags=-s"));
    assertTrue(size <= 600 << 10, size + " bytes with fmt");
  }

  @Test
  void reusesMemoryAndHasManyGoroutines() {
    Path program = build(HOST, RESOURCES.resolve("memory.go"));
    List<String> peaks = emulator(HOST).run(program, "10").succeeded().out().lines().toList();
    assertTrue(Integer.parseInt(peaks.get(1)) < 64 << 10, peaks + " KiB were resident");
  }

  @Test
  void refusesWhatItLacks() throws IOException {
    String advice = ", which the lean runtime lacks: build without -runtime=lean\n";
    assertRefused(
        "import \"runtime\"\nfunc main() { runtime.SetBlockProfileRate(1) }",
        "package command-line-arguments needs runtime.SetBlockProfileRate" + advice);
    assertRefused(
        "import _ \"runtime/trace\"\nfunc main() {}",
        advice + "\tcommand-line-arguments imports runtime/trace\n");
    assertRefused(
        "import \"runtime/debug\"\nfunc main() { debug.WriteHeapDump(1) }",
        "needs runtime/debug.WriteHeapDump" + advice);
    Outcome foreign = tryBuild(JGO.targeting(Platform.parse("linux/386")), source(""));
    assertTrue(foreign.err().contains("not linux/386: build without -runtime=lean"), foreign.err());
  }

  private void assertRefused(String text, String message) throws IOException {
    Outcome outcome = tryBuild(JGO, source(text));
    assertTrue(outcome.exitCode() != 0 && outcome.err().contains(message), outcome.err());
  }

  @Test
  void someLanguageTestsPass() throws IOException {
    assertLanguageTestsPass(HOST, SHARDS);
  }

  @Tag("long")
  @ParameterizedTest
  @FieldSource("PLATFORMS")
  void allLanguageTestsPass(String pair) throws IOException {
    assertLanguageTestsPass(pair, 1);
  }

  private static void assertLanguageTestsPass(String pair, int shards) throws IOException {
    Emulator emulator = emulator(pair);
    List<LanguageTest> tests =
        LanguageTest.all(emulator.platform()).stream()
            .filter(test -> test.isInShard(0, shards) && test.suitsLeanRuntime())
            .toList();
    assertFalse(tests.isEmpty());
    assertEquals(
        List.of(),
        new LanguageSuite(JGO, emulator, List.of(), "lean")
            .run(tests, _ -> {}).stream()
                .filter(verdict -> !verdict.passed())
                .map(verdict -> verdict.test().name() + ": " + verdict.cause())
                .toList());
  }
}
