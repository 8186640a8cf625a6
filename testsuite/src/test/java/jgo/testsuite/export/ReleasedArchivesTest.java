package jgo.testsuite.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What a release wrote stays usable. Each folder of released/ holds an archive in one version of
 * the format, which is never to be rebuilt, with its sources and a program that uses it.
 */
class ReleasedArchivesTest {
  private static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());

  static List<Path> versions() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("src/test/resources/released"))) {
      return folders.map(Path::toAbsolutePath).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("versions")
  void importsAndLinks(Path version, @TempDir Path folder) throws IOException {
    String main = version.resolve("main.go").toString();
    JGO.run(folder, "tool", "compile", "-I", version.toString(), main).succeeded();
    JGO.run(folder, "tool", "link", "-L", version.toString(), "main.o").succeeded();
    assertEquals(
        Files.readString(version.resolve("want.txt")),
        Outcome.ofProcess(folder, folder.resolve("a.out").toString()).succeeded().output());
  }

  @ParameterizedTest
  @MethodSource("versions")
  void isListed(Path version) {
    String symbols = JGO.run(version, "tool", "nm", "kept.a").succeeded().out();
    assertTrue(symbols.contains(" T kept.Hold\n") && symbols.contains(" T kept.Bonus\n"), symbols);
    String exported = JGO.run(version, "tool", "nm", "-export", "kept.a").succeeded().out();
    assertTrue(exported.contains("func Containers[T Number](value T) T"), exported);
  }
}
