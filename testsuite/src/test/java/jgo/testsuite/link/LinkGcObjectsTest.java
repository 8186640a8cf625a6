package jgo.testsuite.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jgo.link.Linker;
import jgo.nm.Nm;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Links and lists what gc compiled. */
class LinkGcObjectsTest {
  private static final String EXPECTED =
      """
      true true 5
      by interface by name
      true
      main.caller recovered
      v2 go1.26.3 example.com/tables
      e3b0c442
      """;

  @TempDir Path directory;

  /** Has gc compile the program, writes its import configuration, and returns its archive. */
  private String compile(String mode) throws IOException, URISyntaxException {
    Path source = Path.of(getClass().getResource("/link/tables").toURI());
    String format = "-f={{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}";
    String packages =
        ReferenceToolchain.go(
            source, "list", "-buildvcs=false", "-buildmode=" + mode, "-deps", "-export", format);
    String frame = "\\x00".repeat(16);
    String moduleInfo = "modinfo \"" + frame + "path\\texample.com/tables\\n" + frame + "\"\n";
    Files.writeString(directory.resolve("importcfg"), packages + moduleInfo);
    return packages.substring(packages.lastIndexOf('=') + 1).strip();
  }

  private Outcome link(String... arguments) {
    List<String> all = new ArrayList<>(List.of("-importcfg=importcfg", "-o=app"));
    all.addAll(List.of(arguments));
    return Outcome.ofTool(new Linker(), directory, all.toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"exe", "pie"})
  void programRuns(String mode) throws IOException, URISyntaxException {
    link("-buildmode=" + mode, "-X", "main.version=v2", "-buildid=a/b", compile(mode)).succeeded();
    List<String> command = List.of(directory.resolve("app").toString());
    for (String settings : List.of("", "fips140=on")) {
      Map<String, String> variables = Map.of("GODEBUG", settings);
      Outcome run = Outcome.ofProcess(directory, variables, Duration.ofMinutes(1), command);
      assertEquals(EXPECTED, run.output());
    }
    assertEquals("a/b\n", ReferenceToolchain.go(directory, "tool", "buildid", "app"));
    assertTrue(ReferenceToolchain.go(directory, "version", "-m", "app").contains("example.com"));
    String symbols = ReferenceToolchain.go(directory, "tool", "nm", "app");
    assertTrue(symbols.contains(" T main.greeter.Named\n"));
    assertFalse(symbols.contains("greeter.Unused"));
  }

  @Test
  void onlyStringsCanBeSet() throws IOException, URISyntaxException {
    Outcome outcome = link("-X", "main.large=1", compile("exe"));
    assertEquals(1, outcome.exitCode());
    assertTrue(outcome.err().contains("main.large: cannot set with -X"));
  }

  /** gc's nm leaves the order of ties to chance, so lines are compared as sets. */
  @Test
  void nmAgreesWithGc() throws IOException, URISyntaxException {
    String archive = compile("exe");
    link(archive).succeeded();
    String gcExecutable = ReferenceToolchain.tool("asm").toString();
    for (String file : List.of(archive, "app", gcExecutable)) {
      Outcome theirs = ReferenceToolchain.tryGo(directory, Map.of(), "tool", "nm", "-size", file);
      Outcome ours = Outcome.ofTool(new Nm(), directory, "-size", file);
      assertEquals(theirs.exitCode(), ours.exitCode());
      assertEquals(theirs.out().lines().sorted().toList(), ours.out().lines().sorted().toList());
    }
  }
}
