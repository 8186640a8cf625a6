package jgo.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssemblerTest {
  @TempDir Path folder;

  private record Result(int exitCode, String out, String err) {}

  private Result run(String source, String... flags) throws IOException {
    Files.writeString(folder.resolve("x.s"), source);
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.add("x.s");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        new Assembler()
            .run(
                new Invocation(
                    arguments,
                    folder,
                    Map.of(),
                    new PrintStream(out, true, StandardCharsets.UTF_8),
                    new PrintStream(err, true, StandardCharsets.UTF_8),
                    Host.NONE));
    return new Result(
        exitCode, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** Returns the bytes that the listing shows. */
  private String code(String source, String... flags) throws IOException {
    Result result =
        run(source, Stream.concat(Stream.of("-S"), Stream.of(flags)).toArray(String[]::new));
    assertEquals("", result.err());
    return Pattern.compile("(?m)^\t0x\\w{4} ((\\w\\w ){1,16})")
        .matcher(result.out())
        .results()
        .map(match -> match.group(1).replace(" ", ""))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          MOVQ x+8(FP), AX => 488b442410
          PUSHQ AX; MOVQ x+8(FP), AX => 50488b442418
          MOVQ $x+8(FP), AX => 488d442410
          MOVL $(1+2*3<<1|'a'), AX => b86d000000
          MOVQ $0xffffffff, AX => b8ffffffff
          MOVQ $~0, AX => 48c7c0ffffffff
          MOVB SI, (R12) => 41883424
          CRC32B SI, AX => f2400f38f0c6
          SHLL CX, R11:AX => 410fa5c3
          JEQ 2(PC); CLC; RET => 7401f8c3
          JEQ a; a: JMP b; CLC; b: RET => 7403eb01f8c3
          a: JMP a => ebfe
          CLC; PCALIGN $8; RET => f80f1f8000000000c3
          MOVQ TLS, CX; MOVQ 0(CX)(TLS*1), g => 644c8b342500000000
          VADDPD.BCST.Z 8(AX), Z2, K1, Z31 => 6261edd9587801
          VPGATHERDD Y2, (AX)(Y1*4), Y3 => c4e26d901c88
          """)
  void encodes(String instructions, String bytes) throws IOException {
    assertEquals(bytes, code("TEXT ·f(SB),4,$0\n" + instructions));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          FROB AX => unrecognized instruction "FROB"
          ADDQ AX, X1 => operand 2 (X1) is not allowed here
          ADDQ AX => wrong number of operands
          POPCNTQ $1, AX => accepts POPCNTQ reg|mem, reg
          MOVB AH, SI => AH cannot be used with a REX prefix
          MOVQ 8(FP), AX => cannot reference FP without a symbol in "8(FP)"
          MOVQ (AX)(BX*3), AX => bad scale: 3
          MOVQ $1/0, AX => division by zero in "$1/0"
          MOVQ $0x10000000000000000, AX => not an integer of 64 bits
          MOVQ nowhere, AX => missing addressing mode for symbol nowhere
          JMP nowhere => undefined label nowhere
          JMP 9(PC) => branch out of range
          JMP ·t(SB)(AX*8) => a symbol cannot be combined with a register
          a: a: RET => label "a" multiply defined
          PUSHQ AX; RET => unbalanced PUSH/POP
          PCALIGN $3 => power of two
          PCALIGNMAX $8 => operand 2 must be an integer constant
          PCDATA $-1, $0 => operand 1 must be between
          VADDPD.Z Z1, Z2, Z3 => the suffix is not allowed
          CALL ·h<ABIInternal>(SB) => ABI selector only permitted
          TEXT ·f(SB),$0 => symbol main.f redeclared
          TEXT ·h(SB),NOSPLIT,$0 => textflag.h
          TEXT ·h(SB),$4 => unaligned stack size
          DATA d<>(SB)/2,$"abc" => string is longer
          DATA d<>(SB)/3,$1 => bad size
          DATA d<>(SB)/8,$1; DATA d<>+4(SB)/4,$1 => overlapping DATA entry
          `#include "absent.h"` => absent.h: no such file
          `#ifdef A` => unclosed #ifdef
          `#endif` => unmatched #endif
          /* open => comment not terminated
          """)
  void reports(String line, String message) throws IOException {
    Result result = run("TEXT ·f(SB),4,$0\n" + line);
    assertEquals(1, result.exitCode());
    assertTrue(result.err().startsWith("x.s:2: ") && result.err().contains(message), result.err());
    assertFalse(Files.exists(folder.resolve("x.o")));
  }

  @Test
  void preprocesses() throws IOException {
    Files.createDirectory(folder.resolve("include"));
    Files.writeString(folder.resolve("include/a.h"), "#define TWICE(a, b) BYTE $a; \\\n BYTE $(b)");
    String source =
        """
        #include "a.h"
        TEXT ·f(SB),4,$0
        #ifdef N
        #ifndef N
          it's not read
        #else
          TWICE(N, (N+1))
        #endif
        #endif
        """;
    assertEquals("0708", code(source, "-I", "include", "-D", "N=7"));
    assertEquals(
        "0708",
        code("\uFEFF" + source.strip().replace("\n", " \r\n"), "-I", "include", "-D", "N=7"));
  }

  @Test
  void limitsNesting() throws IOException {
    assertTrue(run("#include \"x.s\"\n").err().startsWith("x.s:1: #include nested too deeply"));
    assertTrue(run("#define A A\nA\n").err().startsWith("x.s:2: recursive macro invocation: A"));
    assertTrue(
        run("GLOBL x(SB),$" + "(".repeat(100_000))
            .err()
            .startsWith("x.s:1: expression nested too deeply"));
  }

  @Test
  void writesData() throws IOException {
    assertEquals(
        "610a00" + "00" + "0000c03f" + "feff",
        code(
            """
            DATA d<>+0(SB)/3, $"a\\n"
            DATA d<>+4(SB)/4, $1.5
            DATA d<>+8(SB)/2, $-2
            GLOBL d<>(SB), 8, $16
            """));
  }

  @Test
  void keepsTheOffsetOfAJumpToASymbol() throws IOException {
    assertTrue(
        run("TEXT ·f(SB),4,$0\nJMP ·h+4(SB)", "-S").out().contains("rel 1+4 t=R_CALL main.h+4"));
  }

  @Test
  void writesSymbolAbis() throws IOException {
    String source =
        "TEXT ·f<ABIInternal>(SB),4,$0\n"
            + "MOVQ g_m(R14), AX\n"
            + "CALL a∕b·h(SB)\n"
            + "CALL s<>(SB)\n"
            + "DATA ·v(SB)/8,$·w+8(SB)";
    assertEquals(0, run(source, "-gensymabis", "-p", "runtime", "-o", "abis").exitCode());
    assertEquals(
        "def runtime.f ABIInternal\nref a/b.h ABI0\nref runtime.w ABI0\n",
        Files.readString(folder.resolve("abis")));
  }

  @Test
  void recordsTrimmedNamesButReportsWrittenOnes() throws IOException {
    assertTrue(
        run("TEXT ·f(SB),$0\n#line 40 \"y.s\"\nRET", "-S", "-trimpath", folder + "=>m")
            .out()
            .contains("(m/y.s:40)\tRET"));
    assertTrue(
        run("TEXT ·f(SB),$0\nRET AX", "-trimpath", folder + "=>m").err().startsWith("x.s:2: "));
  }

  @Test
  void stopsAtTenErrorsUnlessAsked() throws IOException {
    assertEquals(11, run("FROB\n".repeat(30)).err().lines().count());
    assertEquals(31, run("FROB\n".repeat(30), "-e").err().lines().count());
  }
}
