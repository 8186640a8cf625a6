package jgo.testsuite.input;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each limit of docs/limits.md lets a large input pass, and refuses a larger one at its place. */
class LimitsTest {
  private static final String PAIR = "type Pair[A, B any] struct { a *A; b *B }\n";

  enum Limit {
    PARENTHESES(
        "p.go",
        2_000,
        1_000_000,
        "nested more than 10000 levels",
        n -> "var X = " + nest("(", "1", ")", n)),
    BLOCKS(
        "p.go",
        2_000,
        10_001,
        "nested more than 10000 levels",
        n -> "func F() " + nest("{", "", "}", n)),
    TYPES(
        "p.go",
        300,
        10_001,
        "nested more than 10000 levels",
        n -> "var X any = " + "[]".repeat(n) + "int{}"),
    CHAIN(
        "p.go", 5_000, 100_001, "more than 100000 operations", n -> "var X = 0" + " + 1".repeat(n)),
    INTEGER("p.go", 511, 512, "constant shift overflow", n -> "const C = 1 << " + n),
    LITERAL(
        "p.go", 9_000, 10_001, "excessively long constant", n -> "const C = 0." + "1".repeat(n)),
    EXPONENT("p.go", 100_000_000, 1_000_000_000, "malformed constant", n -> "const C = 1e" + n),
    STRING(
        "p.go",
        20,
        40,
        "longer than 268435456 bytes",
        n -> steps("const S@ = S% + S%", n) + "const S0 = \"a\""),
    ALIAS(
        "p.go",
        10,
        40,
        "more than 100000 parts",
        n -> steps("type A@ = struct { a, b *A% }", n) + "type A0 = int"),
    TYPE_ARGUMENT(
        "p.go",
        10,
        40,
        "Pair is instantiated with types that have more than 100000 parts",
        n ->
            PAIR
                + steps("func F@[T any]() any { return F%[Pair[T, T]]() }", n)
                + "func F0[T any]() any { return new(T) }; var X = F"
                + n
                + "[int]()"),
    INFERRED_TYPE(
        "p.go",
        10,
        40,
        "more than 100000 parts",
        n ->
            "func two[T any](T) (s struct { a, b *T }) { return }\n"
                + steps("var x@ = two(x%)", n)
                + "var x0 int"),
    FUNCTION_INSTANCES(
        "p.go",
        8,
        40,
        "F0 needs more than 50000 instances",
        n ->
            steps("func F@[T any]() { F%[*T](); F%[[]T]() }", n)
                + "func F0[T any]() {}; func G() { F"
                + n
                + "[int]() }"),
    TYPE_INSTANCES(
        "p.go",
        8,
        40,
        "needs more than 50000 instances",
        n ->
            steps("type T@[E any] struct { p *T%[*E]; q *T%[[]E] }", n)
                + "type T0[E any] int; var X any = T"
                + n
                + "[int]{}"),
    ASSEMBLY_EXPRESSION(
        "p.s", 150, 100_000, "nested too deeply", n -> "GLOBL x(SB), $" + nest("(", "8", ")", n)),
    MACRO_DEPTH(
        "p.s",
        90,
        101,
        "the limit is 100 levels",
        n -> steps("#define M@ M%", n) + "#define M0\nM" + n + "\n"),
    MACRO_SIZE(
        "p.s",
        10,
        40,
        "macros expand to too much text",
        n -> steps("#define M@ M% M%", n) + "#define M0 ;\nM" + n + "\n");

    private final String file;
    private final int within;
    private final int beyond;
    private final String complaint;
    private final IntFunction<String> source;

    Limit(String file, int within, int beyond, String complaint, IntFunction<String> source) {
      this.file = file;
      this.within = within;
      this.beyond = beyond;
      this.complaint = complaint;
      this.source = source;
    }

    Outcome run(Bench bench, int size) throws IOException {
      boolean isGo = file.endsWith(".go");
      bench.write(file, (isGo ? "package p\n" : "") + source.apply(size) + "\n");
      return bench.run((isGo ? "compile" : "asm") + " -p p " + file);
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void holds(Limit limit) throws IOException {
    limit.run(new Bench(folder), limit.within).succeeded();
    String refusal = limit.run(new Bench(folder), limit.beyond).output();
    assertTrue(
        refusal.matches("(?s)" + limit.file + ":\\d+:[^\n]*" + limit.complaint + ".*"), refusal);
  }

  @Test
  void aFileThatIncludesItselfIsRefused() throws IOException {
    Bench bench = new Bench(folder);
    bench.write("p.s", "#include \"p.s\"\n");
    String refusal = bench.run("asm -p p p.s").output();
    assertTrue(refusal.matches("(?s)p.s:1:.*#include nested too deeply.*"), refusal);
  }

  @Test
  void structsThatDoubleAreNotWrittenOut() throws IOException {
    Bench bench = new Bench(folder);
    bench.write(
        "p.go",
        "package p\ntype S0 byte\n"
            + steps("type S@ struct { a, b S% }", 40)
            + "func F(p *S40) any { return p }\n");
    bench.run("compile p.go").succeeded();
  }

  private static String nest(String open, String core, String close, int depth) {
    return open.repeat(depth) + core + close.repeat(depth);
  }

  /** Repeats a line, with % for its number and @ for the next. */
  private static String steps(String line, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> line.replace("%", "" + i).replace("@", "" + (i + 1)) + "\n")
        .collect(Collectors.joining());
  }
}
