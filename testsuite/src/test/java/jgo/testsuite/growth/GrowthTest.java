package jgo.testsuite.growth;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A source ten times as long needs at most 15 times the memory. Unlike time, which {@link Main}
 * measures, that does not depend on how busy the machine is.
 */
class GrowthTest {
  /** These need a stack map for each call, with a bit for each of the many live pointers. */
  private static final Set<String> QUADRATIC_OUTPUT = Set.of("live pointers", "select");

  @TempDir Path folder;

  static Stream<LongSource> sources() throws IOException {
    return LongSource.all().stream().filter(source -> !QUADRATIC_OUTPUT.contains(source.name()));
  }

  @ParameterizedTest
  @MethodSource("sources")
  void toHundredsOfLines(LongSource source) throws IOException {
    assertLinear(source, 50);
  }

  @ParameterizedTest
  @MethodSource("sources")
  @Tag("long")
  void toThousandsOfLines(LongSource source) throws IOException {
    assertLinear(source, 500);
  }

  private void assertLinear(LongSource source, int least) throws IOException {
    // The first few hundred loops over a function are inlined, which costs less for each.
    int length = source.name().equals("iterators") ? 1000 : least;
    // The first run loads classes.
    source.compile(length, List.of(), folder);
    long longer = source.compile(10 * length, List.of(), folder).allocatedBytes();
    long shorter = source.compile(length, List.of(), folder).allocatedBytes();
    assertTrue(longer <= 15 * shorter, shorter + " bytes, then " + longer);
  }
}
