package jgo.testsuite.backend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Writes a Go program that prints checksums of random computations. Its functions have more live
 * values than there are registers, of every scalar type, across loops, gotos and calls that move
 * the stack or collect garbage.
 */
final class RandomProgram {
  private static final List<String> INTEGERS =
      List.of("int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64");
  private static final List<String> FLOATS = List.of("float32", "float64");
  private static final List<String> OPERATORS = List.of("+", "-", "*", "&", "|", "^", "&^");
  private static final List<String> RELATIONS = List.of("==", "!=", "<", "<=", ">", ">=");
  private static final List<Long> CONSTANTS =
      List.of(
          0L,
          1L,
          -1L,
          2L,
          3L,
          5L,
          7L,
          8L,
          9L,
          24L,
          127L,
          128L,
          255L,
          0xffffL,
          1L << 31,
          1L << 40,
          0xffffffffL,
          ~(1L << 45),
          Long.MIN_VALUE,
          0x123456789abcdefL);
  private static final List<String> BIT_FUNCTIONS =
      List.of("TrailingZeros", "Len", "OnesCount", "Reverse", "LeadingZeros");

  private static final String PRELUDE =
      """
      package main

      import ("math"; "math/bits"; "runtime")

      type node struct { next, other *node; n uint64; words [40]uint64 }

      var ticks int
      var roots [8]*node

      //go:noinline
      func deep(n int) int { var pad [64]int; pad[n&63] = n; if n == 0 { return 0 }; return deep(n-1) + pad[1] }

      //go:noinline
      func disturb(p *node) uint64 {
      	if ticks++; ticks%97 == 0 { deep(ticks % 200) } else if ticks%389 == 0 { runtime.GC() }
      	return p.n + 1
      }

      func fresh(n uint64) *node { p := &node{n: n}; p.next, p.other = p, p; return p }
      func mix(h, x uint64) uint64 { return bits.RotateLeft64(h^x, 13) * 0x9e3779b97f4a7c15 }
      func pick[T any](c bool, x, y T) T { if c { y = x }; return y }
      func same[T any](x T) T { return x }
      func plain(x float64) uint64 { if x != x { return 7 }; return math.Float64bits(x) }
      func tame(x float64) float64 { if x > -1e9 && x < 1e9 { return x }; return 1.5 }

      func chain(a, b, c, d uint64) uint64 {
      	x, carry := bits.Add64(a, b, c&1)
      	y, carry := bits.Add64(c, d, carry)
      	z, borrow := bits.Sub64(a, d, carry)
      	high, low := bits.Mul64(x, y)
      	q, r := bits.Div64(high>>1, low, high|1<<63)
      	return z + borrow ^ q ^ r
      }
      """;

  private final Random random;
  private final StringBuilder text = new StringBuilder(PRELUDE);
  private final List<String> types = new ArrayList<>();
  private int labels;

  private RandomProgram(long seed) {
    random = new Random(seed);
  }

  static String generate(long seed, int functions) {
    RandomProgram program = new RandomProgram(seed);
    StringBuilder main = new StringBuilder("func main() {\n");
    for (int i = 0; i < functions; i++) {
      program.function("f" + i);
      main.append("for i := range 3 { println(%d, f%d(%s)) }\n".formatted(i, i, program.inputs()));
    }
    return program.text.append(main).append("}\n").toString();
  }

  private String inputs() {
    StringJoiner inputs = new StringJoiner(", ");
    for (String type : types) {
      inputs.add("%s(int64(i)*%d + %d)".formatted(type, random.nextInt(), random.nextInt(99)));
    }
    return inputs.toString();
  }

  private void function(String name) {
    types.clear();
    types.addAll(INTEGERS);
    types.addAll(FLOATS);
    for (int extra = random.nextInt(24); extra > 0; extra--) {
      types.add(any(random.nextInt(3) == 0 ? FLOATS : INTEGERS));
    }
    Collections.shuffle(types, random);
    StringJoiner parameters = new StringJoiner(", ");
    for (int i = 0; i < types.size(); i++) {
      parameters.add("v" + i + " " + types.get(i));
    }
    line("//go:noinline\nfunc %s(%s) (h uint64) {", name, parameters);
    line("var local node; local.next, local.other = fresh(3), fresh(4)");
    line("var p0, p1, p2 = fresh(1), fresh(2), &local; var table [8]int16; fuel := 40");
    labels = 1 + random.nextInt(3);
    for (int label = 0; label < labels; label++) {
      line("if fuel < 0 { goto L%d }", label);
    }
    for (int label = 0; label < labels; label++) {
      line("L%d:", label);
      statements(3);
    }
    for (int i = 0; i < types.size(); i++) {
      boolean isFloat = FLOATS.contains(types.get(i));
      if (random.nextInt(4) > 0) {
        line(isFloat ? "h = mix(h, plain(float64(v%d)))" : "h = mix(h, uint64(v%d))", i);
      }
    }
    line("return mix(h, p0.n+p1.next.n+p2.other.n+local.words[39]+uint64(table[3]))\n}");
  }

  private void statements(int depth) {
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      if (depth > 0 && random.nextInt(3) == 0) {
        compound(depth - 1);
      } else {
        simple();
      }
    }
  }

  private void compound(int depth) {
    switch (random.nextInt(4)) {
      case 0, 1 -> {
        line("for i := 0; i < %d; i++ {\nh += uint64(i)", 1 + random.nextInt(5));
        statements(depth);
        line("if %s { %s }", condition(1), random.nextBoolean() ? "break" : "continue");
      }
      case 2 -> {
        line("if %s {", condition(2));
        statements(depth);
        line("} else {");
      }
      default -> {
        line("switch %s %% 10 {", integer("uint8", 1));
        for (int value = 0; value < 9; value++) {
          line("case %d:", value);
          simple();
        }
        line("default:");
      }
    }
    statements(depth);
    line("}");
  }

  private void simple() {
    String type = any(types);
    String target = variable(type);
    int pointer = random.nextInt(2);
    switch (random.nextInt(16)) {
      case 0 -> line("h += disturb(p%d)", random.nextInt(3));
      case 1 -> line("%s, %s = %2$s, %1$s", target, variable(type));
      case 2 ->
          line("if fuel--; fuel > 0 && %s { goto L%d }", condition(1), random.nextInt(labels));
      case 3 -> line("p%d = pick(%s, p0.next, fresh(h))", pointer, condition(1));
      case 4 -> line("p2.next, p%d.other, roots[h&7] = p0, p1, p1", pointer);
      case 5 ->
          line("table[%s&7] %s= %s", integer("uint8", 1), any(OPERATORS), integer("int16", 1));
      case 6 -> line("p2.words[h%%40] += %s", integer("uint64", 1));
      case 7 -> line(random.nextBoolean() ? "p%d.words = p2.words" : "*p2 = *p%d", pointer);
      default ->
          line("%s = %s", target, FLOATS.contains(type) ? floating(type, 2) : integer(type, 3));
    }
  }

  private String integer(String type, int depth) {
    if (depth == 0) {
      return random.nextInt(4) > 0
          ? variable(type)
          : "%s(same[int64](%d))".formatted(type, any(CONSTANTS));
    }
    String left = integer(type, random.nextInt(depth));
    String other = integer(any(INTEGERS), depth - 1);
    String right = integer(type, depth - 1);
    String shift = random.nextBoolean() ? "<<" : ">>";
    int width = 8 << random.nextInt(4);
    return switch (random.nextInt(16)) {
      case 0 -> "%s(%s)".formatted(type, other);
      case 1 -> "(%s %s (%s|1))".formatted(left, random.nextBoolean() ? "/" : "%", right);
      case 2 -> "(%s %s uint8(%s))".formatted(left, shift, other);
      case 3 -> "(%s %s (%s&%d))".formatted(left, shift, other, width - 1);
      case 4 -> "(%s %s %d)".formatted(right, shift, random.nextInt(width));
      case 5 -> "pick(%s, %s, %s)".formatted(condition(depth - 1), left, right);
      case 6 -> "%s(bits.%s%d(uint%3$d(%s)))".formatted(type, any(BIT_FUNCTIONS), width, other);
      case 7 -> "%s(bits.RotateLeft%d(uint%2$d(%s), int(%s)))".formatted(type, width, left, other);
      case 8 -> "%s(table[%s&7])".formatted(type, other);
      case 9 -> "%s(int32(tame(float64(%s))))".formatted(type, floating(any(FLOATS), depth - 1));
      case 10 -> "%s(chain(h, uint64(%s), p0.n, uint64(%s)))".formatted(type, left, other);
      case 11 -> "(%s%s)".formatted(random.nextBoolean() ? "-" : "^", right);
      default -> "(%s %s %s)".formatted(left, any(OPERATORS), right);
    };
  }

  private String floating(String type, int depth) {
    if (depth == 0) {
      return random.nextInt(4) > 0
          ? variable(type)
          : "same[%s](%s)".formatted(type, random.nextInt(9) / 2.0);
    }
    String left = floating(type, random.nextInt(depth));
    String right = floating(type, depth - 1);
    List<String> functions = List.of("Floor", "Ceil", "Trunc", "RoundToEven", "Abs", "Sqrt");
    return switch (random.nextInt(8)) {
      case 0 -> "%s(%s)".formatted(type, integer(any(INTEGERS), depth - 1));
      case 1 -> "%s(%s)".formatted(type, floating(any(FLOATS), depth - 1));
      case 2 -> "%s(%s, %s)".formatted(random.nextBoolean() ? "min" : "max", left, right);
      case 3 -> "%s(math.%s(float64(%s)))".formatted(type, any(functions), right);
      case 4 -> "(-%s)".formatted(right);
      default -> "%s(%s %s %s)".formatted(type, left, any(List.of("+", "-", "*", "/")), right);
    };
  }

  private String condition(int depth) {
    String type = any(types);
    if (FLOATS.contains(type)) {
      return "(%s %s %s)".formatted(floating(type, 0), any(RELATIONS), floating(type, depth));
    }
    String left = integer(type, depth);
    return switch (random.nextInt(depth > 0 ? 6 : 4)) {
      case 0 -> "(%s&%s == 0)".formatted(left, integer(type, 0));
      case 1 -> "(%s&(1<<(h&31)) != 0)".formatted(left);
      case 4 -> "(%s && !%s)".formatted(condition(depth - 1), condition(0));
      case 5 -> "(%s != %s)".formatted(condition(depth - 1), condition(0));
      default -> "(%s %s %s)".formatted(left, any(RELATIONS), integer(type, 0));
    };
  }

  private String variable(String type) {
    int index = random.nextInt(types.size());
    while (!types.get(index).equals(type)) {
      index = (index + 1) % types.size();
    }
    return "v" + index;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }
}
