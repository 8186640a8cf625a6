package jgo.testsuite.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Go's own importer, on which vet and editors rely, must see in our archives what it sees in gc's.
 */
class GoImporterTest {
  private static final List<String> PACKAGES =
      List.of(
          "cmp",
          "io",
          "iter",
          "maps",
          "math",
          "math/bits",
          "slices",
          "sync",
          "sync/atomic",
          "unicode/utf8");

  @TempDir private Path directory;
  private Path program;

  private final EmbeddedJgo jgo = new EmbeddedJgo(Toolbox.standard());

  @BeforeEach
  void buildProgram() throws URISyntaxException {
    Path source = Path.of(GoImporterTest.class.getResource("/export/api").toURI());
    program = directory.resolve("api");
    ReferenceToolchain.go(source, "build", "-buildvcs=false", "-o", program.toString());
  }

  @Test
  void standardPackagesHaveTheSameApi() throws IOException {
    List<String> actual = api(jgo.run(directory, command("importcfg")).succeeded().out(), PACKAGES);
    String format = "-f=packagefile {{.ImportPath}}={{.Export}}";
    String reference = ReferenceToolchain.go(directory, command("list", "-export", format));
    assertTrue(actual.contains("package atomic (\"sync/atomic\")"));
    assertIterableEquals(api(reference, PACKAGES), actual);
  }

  @Test
  void readerChoosesThePackagesPath() throws IOException {
    Files.writeString(
        directory.resolve("main.go"), "package main\ntype T int\nvar V []T\nfunc main() {}\n");
    jgo.run(directory, "tool", "compile", "-p=main", "-pack", "-o=main.a", "main.go").succeeded();
    List<String> api = api("packagefile example.com/tool=main.a", List.of("example.com/tool"));
    assertEquals("package main (\"example.com/tool\")", api.getFirst());
    assertTrue(api.getLast().endsWith("[]example.com/tool.T"), api.getLast());
  }

  private static String[] command(String... words) {
    return Stream.concat(Stream.of(words), PACKAGES.stream()).toArray(String[]::new);
  }

  private List<String> api(String importConfig, List<String> packages) throws IOException {
    Files.writeString(directory.resolve("importcfg"), importConfig);
    String[] command =
        Stream.concat(Stream.of(program.toString(), "importcfg"), packages.stream())
            .toArray(String[]::new);
    return Outcome.ofProcess(directory, command).succeeded().out().lines().toList();
  }
}
