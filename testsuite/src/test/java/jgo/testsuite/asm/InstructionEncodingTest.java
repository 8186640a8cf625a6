package jgo.testsuite.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jgo.arch.Target;
import jgo.objfile.tool.Platform;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Instructions get the bytes that gc gives them, and those it refuses are refused. */
class InstructionEncodingTest {
  private static final Path TEST_DATA =
      ReferenceToolchain.root().resolve("src/cmd/asm/internal/asm/testdata");

  /** gc lists these, but encodes only their variants with a letter for the size. */
  private static final String NAMED_BUT_NOT_ENCODED = "VCVTT?S[SD]2USI|VCVTUSI2S[SD]|VFPCLASSP[SD]";

  /**
   * gc takes SI for DH in the first, and has longer encodings of the same meaning for the others.
   */
  private static final String ENCODED_DIFFERENTLY =
      "CRC32B SI.*|MOV[SZ]WW SI.*|MOVQ M1, M1|CMPB AX, \\$.*|(AD[CD]|AND|X?OR|S[BU]B|TEST)B \\$.*,"
          + " AX";

  private static final Platform NARROW = new Platform("linux", "386");

  private static final List<String> OPERANDS =
      List.of(
          "AX", "SI", "R9", "AL", "X1", "M1", "F0", "F2", "8(BX)", "$1", "$-2", "$200", "$70000");

  @TempDir Path scratch;
  private Platform platform = Platform.LINUX_AMD64;

  static Stream<String> encodingFiles() throws IOException {
    try (Stream<Path> files = Files.list(TEST_DATA.resolve("avx512enc"))) {
      List<String> vector =
          files.map(file -> TEST_DATA.relativize(file).toString()).sorted().toList();
      return Stream.concat(
          Stream.of("386enc.s", "amd64.s", "amd64enc.s", "amd64enc_extra.s"), vector.stream());
    }
  }

  @ParameterizedTest
  @MethodSource("encodingFiles")
  void encodesGcTestFile(String file) throws IOException {
    // gc silently drops the offset and index of a jump to a symbol; we keep one and refuse the
    // other.
    String source =
        Files.readString(TEST_DATA.resolve(file))
            .replaceAll("(JMP\\s+[\\w<>]+)\\+4\\(SB\\).*", "$1(SB)");
    Path copy = Files.writeString(scratch.resolve("x.s"), source);
    Path folder = TEST_DATA.resolve(file).getParent();
    new BothAssemblers(
            file.startsWith("386") ? NARROW : platform,
            folder,
            scratch,
            List.of("-p", "p", "-e", copy.toString()))
        .assertSameObject();
  }

  @Test
  void refusesWhatGcTestFileMarksAsErrors() throws IOException {
    List<String> marked =
        Files.readAllLines(TEST_DATA.resolve("amd64error.s")).stream()
            .filter(line -> line.contains("// ERROR") && !line.strip().startsWith("//"))
            .toList();
    assertFalse(marked.isEmpty());
    for (String line : marked) {
      Outcome outcome = both(List.of(line)).ours();
      assertTrue(
          outcome.exitCode() == 1 && outcome.err().startsWith("x.s:2: "), line + outcome.err());
    }
  }

  @Test
  void knowsEveryVectorMnemonic() throws IOException {
    Target target = Target.of(Platform.LINUX_AMD64);
    assertEquals(
        List.of(),
        mnemonics()
            .filter(
                name ->
                    name.matches("[VK].*")
                        && !name.matches(NAMED_BUT_NOT_ENCODED)
                        && target.opcode(name) == null)
            .toList());
  }

  /** gc's files leave out many older instructions, and allow several encodings of the others. */
  @Test
  void agreesOnEveryPairOfOperands() throws IOException {
    List<String> instructions = new ArrayList<>();
    for (String name :
        mnemonics().filter(name -> !name.matches("[VK].*|ADJSP|FLDENV|POP[WLQ]")).toList()) {
      instructions.add(name);
      for (String first : OPERANDS) {
        instructions.add(name + " " + first);
        OPERANDS.forEach(second -> instructions.add(name + " " + first + ", " + second));
      }
    }
    instructions.removeIf(line -> line.matches(ENCODED_DIFFERENTLY));
    // In 32-bit mode, gc exchanges registers around any instruction that has AL and SI.
    // For CMPXCHGB it picks AX, which that instruction needs.
    instructions.removeIf(
        line -> platform == NARROW && line.matches(".* (AL, SI|SI, AL)|CMPXCHGB SI.*"));
    List<String> valid =
        accepted(accepted(instructions, BothAssemblers::reference), BothAssemblers::ours);
    assertTrue(valid.size() > 2500, "only " + valid.size() + " instructions were compared");
    both(valid).assertSameObject();
  }

  @Test
  @Tag("long")
  void agreesOnEveryPairOfOperandsIn32BitMode() throws IOException {
    platform = NARROW;
    agreesOnEveryPairOfOperands();
  }

  /** Drops the instructions that an assembler complains of, until it accepts the rest. */
  private List<String> accepted(
      List<String> instructions, Function<BothAssemblers, Outcome> assembler) throws IOException {
    Outcome outcome = assembler.apply(both(instructions));
    if (outcome.exitCode() == 0) {
      return instructions;
    }
    Set<Integer> refused =
        Pattern.compile("x\\.s:(\\d+)")
            .matcher(outcome.err())
            .results()
            .map(match -> Integer.parseInt(match.group(1)) - 2)
            .collect(Collectors.toSet());
    assertFalse(refused.isEmpty(), outcome.err());
    return accepted(
        IntStream.range(0, instructions.size())
            .filter(i -> !refused.contains(i))
            .mapToObj(instructions::get)
            .toList(),
        assembler);
  }

  static Stream<String> mnemonics() throws IOException {
    String names =
        Files.readString(ReferenceToolchain.root().resolve("src/cmd/internal/obj/x86/anames.go"));
    return Pattern.compile("\"([A-Z0-9]+)\",")
        .matcher(names)
        .results()
        .map(match -> match.group(1));
  }

  private BothAssemblers both(List<String> instructions) throws IOException {
    Files.writeString(
        scratch.resolve("x.s"), "TEXT f(SB),4,$0\n" + String.join("\n", instructions) + "\n");
    return new BothAssemblers(platform, scratch, scratch, List.of("-p", "p", "-e", "x.s"));
  }
}
