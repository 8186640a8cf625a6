package jgo.testsuite.targets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import jgo.testsuite.language.Kind;
import jgo.testsuite.language.LanguageSuite;
import jgo.testsuite.language.LanguageTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Runs programs on each platform that a Linux machine can stand in for. */
class RunningTest {
  static final List<String> FOREIGN =
      List.of("linux/386", "linux/arm64", "linux/arm", "windows/amd64", "windows/386");

  private static final int SHARDS = 8;
  private static final int EXIT_CODE = 7;
  private static final String OUTPUT =
      """
      %s two words
      549751619584
      10000
      1101989758886
      runtime error: invalid memory address or nil pointer dereference
      runtime error: integer divide by zero
      runtime error: index out of range [5] with length 2
      """;

  @TempDir Path folder;

  private static Emulator emulator(String pair) {
    return Emulator.find(Platform.parse(pair))
        .orElseGet(() -> abort("nothing installed here runs " + pair));
  }

  private void assertTourRuns(String pair, String... flags) {
    Emulator emulator = emulator(pair);
    Outcome outcome = emulator.run(new Tour(pair, folder).build(flags), "two words");
    assertEquals(OUTPUT.formatted(pair), outcome.out(), outcome.err());
    assertEquals(EXIT_CODE, outcome.exitCode());
  }

  @Test
  void tourRunsHere() {
    assertTourRuns("linux/amd64");
  }

  @ParameterizedTest
  @FieldSource("FOREIGN")
  void tourRuns(String pair) {
    assertTourRuns(pair);
  }

  @Test
  void vectorLoopsRunWithNeon() {
    assertVectorLoopsRun(Tour.JGO, emulator("linux/arm64"));
  }

  @Test
  void vectorLoopsRunWithAvx2() throws IOException {
    assumeTrue(Files.readString(Path.of("/proc/cpuinfo")).contains(" avx2"), "no AVX2 here");
    assertVectorLoopsRun(Tour.JGO.with("GOAMD64", "v3"), emulator("linux/amd64"));
  }

  private void assertVectorLoopsRun(EmbeddedJgo jgo, Emulator emulator) {
    Path source = Path.of("src/test/resources/programs/vector_loops.go").toAbsolutePath();
    jgo.targeting(emulator.platform())
        .run(folder, "build", "-gcflags=-d=ssa/check/on", "-o", "program", source.toString())
        .succeeded();
    assertEquals("", emulator.run(folder.resolve("program")).succeeded().output());
  }

  @Test
  @Tag("long")
  void tourRunsPositionIndependent() {
    assertTourRuns("linux/amd64", "-buildmode=pie");
    assumeTrue(Files.exists(Emulator.ARM64_LIBRARIES), "no dynamic loader for linux/arm64");
    assertTourRuns("linux/arm64", "-buildmode=pie");
  }

  @Tag("long")
  @ParameterizedTest
  @FieldSource("FOREIGN")
  void someLanguageTestsPass(String pair) throws IOException {
    Emulator emulator = emulator(pair);
    List<LanguageTest> tests =
        LanguageTest.all(emulator.platform()).stream()
            .filter(test -> test.kind() == Kind.RUN && test.isInShard(0, SHARDS))
            .toList();
    assertFalse(tests.isEmpty());
    assertEquals(
        List.of(),
        new LanguageSuite(Tour.JGO, emulator, List.of())
            .run(tests, _ -> {}).stream()
                .filter(verdict -> !verdict.passed())
                .map(verdict -> verdict.test().name() + ": " + verdict.cause())
                .toList());
  }
}
