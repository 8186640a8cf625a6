package jgo.testsuite.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.random.Comparison.Batch;
import jgo.testsuite.random.Comparison.Difference;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random programs print the same under jgo as under gc, and would not if jgo were wrong. */
class RandomProgramsTest {
  private static final int PROGRAMS = 20;
  private static final int PROGRAMS_FOR_A_FAULT = 100;

  private static final List<Sabotage> FAULTS =
      List.of(
          Sabotage.identity("subtract x c", "add x (negate c)", "add x c"),
          Sabotage.identity("subtract x (add x y)", "negate y", "y"),
          Sabotage.identity("or (or x c) d", "or x (or c d)", "or x (xor c d)"),
          Sabotage.identity("not (less x y)", "less_or_equal y x", "less y x"),
          Sabotage.answer("analysis.Aliases", "mayBeSame", false),
          Sabotage.answer("optimize.DeadStores", "isOverwritten", true),
          Sabotage.answer("optimize.Hoisting", "mayMove", true),
          Sabotage.answer("optimize.WideAccesses", "hasShifts", true),
          Sabotage.blindness("optimize.loops.Vectorizer", "hazards"),
          Sabotage.omission("optimize.loops.RoundCopier", "nextRound"),
          Sabotage.answer("backend.frame.Ranges", "overlaps", false));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"linux/amd64, 1", "linux/arm64, 101", "linux/386, 201"})
  void printTheSameAsUnderGc(String platform, long firstSeed) throws IOException {
    Comparison comparison = comparison(Platform.parse(platform));
    assertEquals(List.of(), comparison.differences(comparison.batch(seeds(firstSeed, PROGRAMS))));
  }

  @Test
  void aSeedFixesItsProgram() {
    assertEquals(
        RandomProgram.generate(7).text(Map.of()), RandomProgram.generate(7).text(Map.of()));
  }

  @TestFactory
  @Tag("long")
  Stream<DynamicTest> catchAFaultMadeOnPurpose() throws IOException {
    Comparison comparison = comparison(Platform.LINUX_AMD64);
    Batch batch = comparison.batch(seeds(1, PROGRAMS_FOR_A_FAULT));
    return DynamicTest.stream(
        FAULTS.stream(),
        Sabotage::toString,
        fault -> {
          long caught =
              batch.differences(sabotaged(comparison, fault)).stream()
                  .filter(difference -> !difference.actual().startsWith("failed:"))
                  .count();
          System.out.println(
              fault
                  + ": "
                  + caught
                  + " of "
                  + PROGRAMS_FOR_A_FAULT
                  + " programs compile and then differ");
          assertTrue(caught > 0);
        });
  }

  @Test
  @Tag("long")
  void aProgramThatDiffersShrinks() throws IOException, ReflectiveOperationException {
    Comparison comparison = comparison(Platform.LINUX_AMD64);
    Difference difference =
        comparison
            .batch(seeds(1, PROGRAMS))
            .differences(sabotaged(comparison, FAULTS.getFirst()))
            .getFirst();
    String small = comparison.shrink(difference);
    System.out.println(small);
    assertTrue(small.length() < 1000, small);
  }

  private Comparison comparison(Platform platform) throws IOException {
    Optional<Emulator> emulator = Emulator.find(platform);
    assumeTrue(emulator.isPresent(), "nothing installed here runs " + platform);
    return new Comparison(new EmbeddedJgo(Toolbox.standard()), emulator.get(), folder);
  }

  private static Contender sabotaged(Comparison comparison, Sabotage fault)
      throws ReflectiveOperationException {
    Toolbox tools = Toolbox.standard().with("sabotaged", Map.of("compile", fault.compiler()));
    return comparison.using(fault.toString(), new EmbeddedJgo(tools));
  }

  private static List<Long> seeds(long first, int count) {
    return LongStream.range(first, first + count).boxed().toList();
  }
}
