package jgo.testsuite.asm;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jgo.objfile.tool.Platform;
import jgo.runtimego.sources.TemporaryFolder;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Instructions with random registers, offsets and constants get the bytes that gc gives them. */
class RandomInstructionsTest {
  /** Each line joins one choice from each part; _ is a space, and %letter a random operand. */
  private static final String AMD64 =
      """
      ADD|SUB|AND|OR|XOR|ADC|SBB|MOV + W|L|Q + _%r,%r|_%r,%m|_%m,%r|_$%b,%r|_$%h,%m
      ADD|SUB|AND|OR|XOR|MOV + L|Q + _$%w,%r|_$%w,%m
      CMP + L|Q + _%r,$%w|_%m,$%w|_%m,%r
      SHL|SHR|SAR|ROL|ROR + B|W|L|Q + _$%s,%r|_$%s,%m|_CX,%r
      MOVBLZX|MOVBQSX|MOVWLZX|MOVLQSX|IMULQ|POPCNTL|BSFQ|CMOVQLT + _%r,%r|_%m,%r
      MOVQ_$%q,%r|LEAQ_%m,%r|SETHI_%r|MOVB_%r,%m|XCHGQ_%r,%m|SHLXQ_%r,%m,%r|ANDNL_%m,%r,%r
      ADDSD|MULPS|PXOR|PADDB|PSHUFB|AESENC|MOVOU + _%x,%x|_%m,%x
      VPADDD|VPXOR|VMULPD|VPSHUFB + _%x,%x,%x|_%m,%y,%y|_%y,%y,%y
      VPADDQ|VPXORD|VFMADD231PS|VPERMB + _%z,%z,%z|_%m,%z,%z|_%m,%z,K%k,%z
      """;

  /** Offsets and masks fit in one instruction: we build others in R27 in our own way. */
  private static final String ARM64 =
      """
      ADD|SUB|AND|ORR|EOR|ADDS|ANDS|BIC + |W + _%R,%R,%R|_%R<<%s,%R,%R|_%R->%s,%R,%R
      ADD|SUB + _$%b,%R,%R|_$%h,%R,%R|_$%w,%R,%R|_$%q,%R,%R
      AND|ORR|EOR|ANDS + _$%n,%R,%R
      LSL|LSR|ASR|ROR + |W + _$%s,%R,%R|_%R,%R,%R
      MOVD|MOVW|MOVWU|MOVH|MOVBU + _%b(%R),%R|_%o(%R),%R|_%R,%b(%R)|_%R,%o(%R)|_(%R)(%R),%R|_%R,%R
      MOVD_$%h,%R|MOVD_$%w,%R|MOVD_$%q,%R|CMP_$%h,%R|MADD_%R,%R,%R,%R|CSEL_LT,%R,%R,%R|UBFX_$%s,%R,$%k,%R
      FADD|FMUL|FDIV + S|D + _%F,%F,%F
      VADD|VSUB|VCMEQ + _%V.B16,%V.B16,%V.B16|_%V.S4,%V.S4,%V.S4|_%V.D2,%V.D2,%V.D2
      """;

  private static final List<String> REGISTERS =
      List.of("AX BX CX DX SI DI BP R8 R9 R10 R11 R12 R13 R14 R15".split(" "));

  @Provide
  Arbitrary<List<String>> amd64() {
    return instructions(AMD64);
  }

  @Provide
  Arbitrary<List<String>> arm64() {
    return instructions(ARM64);
  }

  @Property(seed = "1", tries = 10, shrinking = ShrinkingMode.OFF)
  void onAmd64(@ForAll("amd64") List<String> instructions) throws IOException {
    compare("amd64", instructions);
  }

  @Property(seed = "2", tries = 10, shrinking = ShrinkingMode.OFF)
  void onArm64(@ForAll("arm64") List<String> instructions) throws IOException {
    compare("arm64", instructions);
  }

  private static void compare(String architecture, List<String> instructions) throws IOException {
    try (TemporaryFolder temporary = TemporaryFolder.in(Path.of("target"), "instructions-")) {
      Path folder = temporary.path().toAbsolutePath();
      // Each is a function with its own name, which a difference then shows.
      Files.write(
          folder.resolve("x.s"),
          IntStream.range(0, instructions.size())
              .mapToObj(
                  i ->
                      "TEXT f"
                          + i
                          + "_"
                          + instructions.get(i).replaceAll("\\W", "_")
                          + "(SB),4,$0\n"
                          + instructions.get(i)
                          + "\nRET")
              .toList());
      new BothAssemblers(
              new Platform("linux", architecture), folder, folder, List.of("-p", "p", "-e", "x.s"))
          .assertSameObject();
    }
  }

  private static Arbitrary<List<String>> instructions(String forms) {
    List<String> patterns =
        forms
            .lines()
            .flatMap(
                line ->
                    Lists.cartesianProduct(
                        Stream.of(line.split(" \\+ "))
                            .map(part -> List.of(part.split("\\|")))
                            .toList())
                        .stream())
            .map(parts -> String.join("", parts).replace('_', ' '))
            .toList();
    return Combinators.combine(Arbitraries.of(patterns), Arbitraries.randomValue(Random::nextLong))
        .as((pattern, seed) -> fill(pattern, new Random(seed)))
        .list()
        .ofSize(500);
  }

  private static String fill(String pattern, Random random) {
    return Pattern.compile("%(.)")
        .matcher(pattern)
        .replaceAll(kind -> operand(kind.group(1), random));
  }

  private static String operand(String kind, Random random) {
    return switch (kind) {
      case "r" -> REGISTERS.get(random.nextInt(REGISTERS.size()));
      case "m" ->
          number(32, random)
              + "("
              + (random.nextInt(8) == 0 ? "SP" : operand("r", random))
              + ")"
              + (random.nextBoolean()
                  ? ""
                  : "(" + operand("r", random) + "*" + (1 << random.nextInt(4)) + ")");
      case "x" -> "X" + random.nextInt(16);
      case "y" -> "Y" + random.nextInt(16);
      case "z" -> "Z" + random.nextInt(32);
      case "R" -> "R" + random.nextInt(18);
      case "F", "V" -> kind + random.nextInt(32);
      case "o" -> "" + 8 * random.nextInt(512);
      case "n" -> "" + Long.rotateLeft(-1L >>> random.nextInt(1, Long.SIZE), random.nextInt());
      case "k" -> "" + random.nextInt(1, 8);
      case "s" -> "" + random.nextInt(32);
      default -> "" + number(8 << "bhwq".indexOf(kind), random);
    };
  }

  /** Encodings change at the powers of two, and with the low bits that are zero. */
  private static long number(int bits, Random random) {
    int width = random.nextInt(1, bits + 1);
    long value =
        random.nextInt(4) == 0
            ? (1L << width - 1) - random.nextInt(2)
            : random.nextLong() >> Long.SIZE - width;
    value &= -1L << (random.nextBoolean() ? 0 : random.nextInt(width));
    return value << Long.SIZE - bits >> Long.SIZE - bits;
  }
}
