package jgo.testsuite.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import jgo.arch.Target;
import jgo.objfile.tool.Platform;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** ARM instructions get the bytes that gc gives them, and those it refuses are refused. */
class ArmEncodingTest {
  private static final Path TEST_DATA =
      ReferenceToolchain.root().resolve("src/cmd/asm/internal/asm/testdata");

  /** gc reads an offset beyond 16 MB from a pool after the function; we build it in R27. */
  private static final String POOLED_OFFSET = ".*0x(44332211|100[0-7][0-9a-f]{3})\\(R.*";

  /** We add the two halves of a pair's offset in the other order. */
  private static final String SPLIT_OFFSET = ".*PQ.*4104.*";

  /** gc takes any distance in instructions for zero. */
  private static final String RELATIVE_ADDRESS = "\\s*ADRP?\\s.*\\(PC\\).*";

  /** The virtual interrupt registers, and counters that the architecture only reserves. */
  private static final String UNKNOWN_REGISTER = ".*(ICV_|AMEV(CNTR|TYPER)0([4-9]|1\\d)_).*";

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({"arm64, arm64.s", "arm64, arm64enc.s", "arm, arm.s", "arm, armv6.s"})
  void encodesGcTestFile(String architecture, String file) throws IOException {
    List<String> lines = Files.readAllLines(TEST_DATA.resolve(file));
    String differing =
        String.join("|", POOLED_OFFSET, SPLIT_OFFSET, RELATIVE_ADDRESS, UNKNOWN_REGISTER);
    lines.replaceAll(line -> line.matches(differing) ? "" : line);
    // We forbid preemption wherever R27 is named; gc overlooks a third operand.
    both(architecture, lines).assertSameObject(fact -> !fact.contains(" PCDATA "));
  }

  @ParameterizedTest
  @CsvSource({"arm64, arm64error.s", "arm, armerror.s"})
  void refusesWhatGcTestFileMarksAsErrors(String architecture, String file) throws IOException {
    List<String> marked =
        Files.readAllLines(TEST_DATA.resolve(file)).stream()
            .filter(line -> line.contains("// ERROR") && !line.strip().startsWith("//"))
            .toList();
    assertFalse(marked.isEmpty());
    List<String> accepted = new ArrayList<>();
    for (String line : marked) {
      Outcome outcome = both(architecture, List.of("TEXT f(SB),4,$0", line)).ours();
      if (outcome.exitCode() != 1 || !outcome.err().contains("x.s:2: ")) {
        accepted.add(line);
      }
    }
    assertEquals(List.of(), accepted);
  }

  @ParameterizedTest
  @CsvSource({"arm64, MOVP.*|AT|IC|PRFUM|LAST", "arm, DWORD|LAST"})
  void knowsEveryMnemonic(String architecture, String namedButNotEncoded) throws IOException {
    Target target = Target.of(new Platform("linux", architecture));
    String names =
        Files.readString(
            ReferenceToolchain.root()
                .resolve("src/cmd/internal/obj/" + architecture + "/anames.go"));
    assertEquals(
        List.of(),
        Pattern.compile("\"([A-Z0-9]+)\",")
            .matcher(names)
            .results()
            .map(match -> match.group(1))
            .filter(name -> !name.matches(namedButNotEncoded) && target.opcode(name) == null)
            .toList());
  }

  private BothAssemblers both(String architecture, List<String> lines) throws IOException {
    Path source = Files.write(scratch.resolve("x.s"), lines);
    return new BothAssemblers(
        new Platform("linux", architecture),
        TEST_DATA,
        scratch,
        List.of("-p", "p", "-e", source.toString()));
  }
}
