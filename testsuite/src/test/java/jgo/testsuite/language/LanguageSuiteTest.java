package jgo.testsuite.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs GOROOT/test. The list of known failures can only shrink: a listed test has to fail. */
class LanguageSuiteTest {
  private static final String KNOWN_FAILURES = "language/known-failures.txt";
  private static final int SHARDS = 4;

  @Test
  void firstShard() throws IOException {
    check(test -> test.isInShard(0, SHARDS));
  }

  @Test
  @Tag("long")
  void otherShards() throws IOException {
    check(test -> !test.isInShard(0, SHARDS));
  }

  @Test
  void everyKnownFailureIsATest() throws IOException {
    Set<String> unknown = knownFailures();
    LanguageTest.all(Platform.LINUX_AMD64).forEach(test -> unknown.remove(test.name()));
    assertEquals(Set.of(), unknown);
  }

  private static void check(Predicate<LanguageTest> selected) throws IOException {
    List<LanguageTest> tests =
        LanguageTest.all(Platform.LINUX_AMD64).stream().filter(selected).toList();
    assertFalse(tests.isEmpty());
    Set<String> known = knownFailures();
    List<String> surprises = new ArrayList<>();
    LanguageSuite suite =
        new LanguageSuite(
            new EmbeddedJgo(Toolbox.standard()),
            Emulator.find(Platform.LINUX_AMD64).orElseThrow(),
            List.of());
    for (Verdict verdict : suite.run(tests, _ -> {})) {
      String name = verdict.test().name();
      if (verdict.passed() && known.contains(name)) {
        surprises.add(name + " passes: take it out of " + KNOWN_FAILURES);
      } else if (!verdict.passed() && !known.contains(name)) {
        surprises.add(name + ": " + verdict.cause());
      }
    }
    assertEquals("", String.join("\n", surprises));
  }

  /** Each line is a name, and then perhaps a comment. */
  private static Set<String> knownFailures() throws IOException {
    return Resources.readLines(Resources.getResource(KNOWN_FAILURES), StandardCharsets.UTF_8)
        .stream()
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
