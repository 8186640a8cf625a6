package jgo.testsuite.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import jgo.driver.tools.Toolbox;
import jgo.runtimego.sources.TemporaryFolder;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tuple;

/** An operation on constants gives what the processor gives when it knows neither operand. */
class FoldingTest {
  private static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());

  private static final String PRELUDE =
      """
      package main
      import ("math"; "math/bits")
      var _, _ = math.Abs, bits.Len
      func known[T any](x T) T { return x }
      //go:noinline
      func hidden[T any](x T) T { return x }
      //go:noinline
      func check[T comparable](name string, executed T, folded ...T) {
        for _, each := range folded {
          if each != executed && (each == each || executed == executed) { println(name) }
        }
      }
      func main() {
      """;

  private static final List<String> OF_NUMBERS =
      List.of(
          "x + y",
          "x - y",
          "x * y",
          "-x",
          "x < y",
          "x <= y",
          "x == y",
          "min(x, y)",
          "max(x, y)",
          "math.Float32bits(float32(x))",
          "math.Float64bits(float64(x))");

  private static final List<String> OF_INTEGERS =
      List.of(
          "x / (y | 1)",
          "x % (y | 1)",
          "x & y",
          "x | y",
          "x ^ y",
          "x &^ y",
          "^x",
          "x << uint8(y)",
          "x >> uint8(y)",
          "x << (y & 31)",
          "x >> (y & 63)",
          "x >> uint64(y)",
          "int8(x)",
          "uint16(x)",
          "int32(x)",
          "uint64(x)",
          "bits.Len64(uint64(x))",
          "bits.TrailingZeros16(uint16(x))",
          "bits.OnesCount32(uint32(x))",
          "bits.ReverseBytes32(uint32(x))",
          "bits.RotateLeft8(uint8(x), int(y))",
          "bits.RotateLeft64(uint64(x), int(y))");

  private static final List<String> OF_FLOATS =
      List.of(
          "x / y",
          "1 / -x",
          "1 / min(x, y)",
          "math.Sqrt(float64(x))",
          "math.Floor(float64(x))",
          "math.RoundToEven(float64(x))");

  /** An expression in x and y, and the values of the two. */
  record Operation(String expression, String type, Number x, Number y) {
    /** Folds it whole, and with each operand alone known. */
    String check() {
      return "check(`%s`, %s, %s, %s, %s)\n"
          .formatted(
              this,
              with("hidden", "hidden"),
              with("known", "known"),
              with("known", "hidden"),
              with("hidden", "known"));
    }

    private String with(String left, String right) {
      return expression
          .replaceAll("\\bx\\b", operand(left, x))
          .replaceAll("\\by\\b", operand(right, y));
    }

    private String operand(String function, Number value) {
      return "%s(%s(known[%s](%s)))"
          .formatted(function, type, value instanceof Long ? "int64" : "float64", value);
    }
  }

  @Provide
  Arbitrary<List<Operation>> operations() {
    Arbitrary<Long> integers =
        Combinators.combine(
                Arbitraries.integers().between(0, 63),
                Arbitraries.longs().between(-2, 2),
                Arbitraries.oneOf(Arbitraries.just(0L), Arbitraries.longs()))
            .as((power, near, noise) -> (1L << power) + near ^ noise);
    Arbitrary<Double> floats =
        Combinators.combine(Arbitraries.longs(), Arbitraries.integers().between(-160, 60))
            .as((digits, power) -> Math.scalb((double) digits, power));
    return Arbitraries.frequencyOf(
            Tuple.of(
                3,
                operation(
                    OF_INTEGERS, "int8 uint8 int16 uint16 int32 uint32 int64 uint64", integers)),
            Tuple.of(1, operation(OF_FLOATS, "float32 float64", floats)))
        .list()
        .ofSize(300);
  }

  private static Arbitrary<Operation> operation(
      List<String> expressions, String types, Arbitrary<? extends Number> values) {
    return Combinators.combine(
            Arbitraries.oneOf(Arbitraries.of(OF_NUMBERS), Arbitraries.of(expressions)),
            Arbitraries.of(types.split(" ")),
            values,
            values)
        .as(Operation::new);
  }

  /** The program prints each operation that is wrong, so there is nothing to shrink. */
  @Property(seed = "1", tries = 5, shrinking = ShrinkingMode.OFF)
  void agreesWithExecution(@ForAll("operations") List<Operation> operations) throws IOException {
    try (TemporaryFolder temporary = TemporaryFolder.in(Path.of("target"), "folding-")) {
      Path folder = temporary.path().toAbsolutePath();
      // A function each, since a very large one would not have its calls inlined.
      Files.writeString(
          folder.resolve("main.go"),
          operations.stream()
              .map(each -> "hidden(func() { " + each.check() + "})()\n")
              .collect(Collectors.joining("", PRELUDE, "}\n")));
      JGO.run(folder, "build", "-o", "program", "main.go").succeeded();
      assertEquals(
          "", Outcome.ofProcess(folder, folder.resolve("program").toString()).succeeded().output());
    }
  }
}
