package jgo.testsuite.command;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each program in {@code resources/programs}. A program checks itself, and prints what is
 * wrong.
 */
class ProgramsTest {
  private static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());

  static List<Path> programs() throws IOException {
    return MoreFiles.listFiles(Path.of("src/test/resources/programs").toAbsolutePath());
  }

  @ParameterizedTest
  @MethodSource("programs")
  void printsNothing(Path program, @TempDir Path folder) {
    JGO.run(folder, "build", "-gcflags=-d=ssa/check/on", "-o", "program", program.toString())
        .succeeded();
    assertEquals(
        "", Outcome.ofProcess(folder, folder.resolve("program").toString()).succeeded().output());
  }
}
