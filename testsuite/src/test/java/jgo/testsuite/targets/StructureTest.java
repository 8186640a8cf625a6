package jgo.testsuite.targets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Has Go's debug/macho and debug/pe read the programs that no machine here can run. */
@TestInstance(Lifecycle.PER_CLASS)
class StructureTest {
  private static final String SIGNATURE = "signature fade0c02 0002040000020002 2002000c";

  private Path reader;
  @TempDir Path folder;

  @BeforeAll
  void buildReader(@TempDir Path tools) {
    ReferenceToolchain.go(tools, "build", Tour.RESOURCES.resolve("describe.go").toString());
    reader = tools.resolve("describe");
  }

  private Outcome read(Path program) {
    return Outcome.ofProcess(folder, reader.toString(), program.toString());
  }

  private List<String> facts(Path program) {
    return read(program).succeeded().out().lines().toList();
  }

  @ParameterizedTest
  @CsvSource({
    "darwin/amd64, entry __rt0_amd64_darwin, import _fdopendir$INODE64, dwarf main.main",
    "darwin/arm64, entry __rt0_arm64_darwin, import _pthread_create, dwarf main.main",
    "windows/arm64, entry _rt0_arm64_windows, import CreateThread:kernel32.dll, dwarf main.main"
  })
  void isReadable(String pair, String entry, String imported, String debugged) {
    List<String> facts = facts(new Tour(pair, folder).build());
    assertTrue(facts.containsAll(List.of(entry, imported, debugged)), facts.toString());
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"})
  void asksOfTheSystemWhatGcDoes(String pair) {
    Tour tour = new Tour(pair, folder);
    assertEquals(facts(tour.buildWithGc()), facts(tour.build()));
  }

  @Test
  void graphicalProgramsHaveTheirOwnSubsystem() {
    Tour tour = new Tour("windows/arm64", folder);
    assertTrue(facts(tour.build()).stream().anyMatch(fact -> fact.startsWith("subsystem 3 ")));
    assertTrue(
        facts(tour.build("-ldflags=-H windowsgui")).stream()
            .anyMatch(fact -> fact.startsWith("subsystem 2 ")));
  }

  /** Go's buildid tool rewrites a program with the same code as the go command. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void signatureSurvivesANewBuildId(boolean byGo) {
    String id = "a".repeat(20) + "/" + "b".repeat(20);
    Path program = new Tour("darwin/arm64", folder).build("-ldflags=-buildid=" + id);
    assertTrue(facts(program).contains(SIGNATURE));
    String[] rewrite = {"tool", "buildid", "-w", "tour"};
    (byGo ? ReferenceToolchain.tryGo(folder, Map.of(), rewrite) : Tour.JGO.run(folder, rewrite))
        .succeeded();
    assertNotEquals(id, ReferenceToolchain.go(folder, "tool", "buildid", "tour").strip());
    assertTrue(facts(program).contains(SIGNATURE));
  }

  @Test
  void signatureCoversTheContents() throws IOException {
    Path program = new Tour("darwin/arm64", folder).build();
    byte[] bytes = Files.readAllBytes(program);
    bytes[bytes.length / 4]++;
    assertTrue(read(Files.write(program, bytes)).err().contains("does not match its hash"));
  }
}
