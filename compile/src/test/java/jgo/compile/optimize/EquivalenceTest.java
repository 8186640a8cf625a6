package jgo.compile.optimize;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.text.IrPrinter;
import jgo.compile.ssa.text.TestProgram;
import jgo.compile.ssa.text.Verifier;
import org.junit.jupiter.api.Test;

/** Optimized code must compute what the original does. */
class EquivalenceTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 1500);
  private static final int RUNS = 24;

  @Test
  void randomProgramsKeepTheirMeaning() {
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Procedure original = RandomProgram.of(seed);
      Procedure optimized = RandomProgram.of(seed);
      new Pipeline(Verifier.OBSERVER, true).finish(optimized, true);
      Random random = new Random(seed);
      for (int run = 0; run < RUNS; run++) {
        assertSame(
            original, optimized, Interpreter.MEMORY, pick(random), pick(random), pick(random));
      }
    }
  }

  @Test
  void divisionByConstantsIsExact() {
    Random random = new Random(1);
    for (String type : List.of("i8", "i16", "i32", "i64")) {
      for (String op : List.of("divide_signed", "divide_unsigned")) {
        for (int i = 0; i < 150; i++) {
          long divisor = pick(random);
          if ((byte) divisor != 0) {
            checkDivision(type, op, divisor, random);
          }
        }
      }
    }
  }

  private static void checkDivision(String type, String op, long divisor, Random random) {
    String text =
        "func f (T)(T)\nb0:\n x = parameter T #0\n q = %s T x T:%d\n return q"
            .replace("T", type)
            .formatted(op, divisor);
    Procedure optimized = TestProgram.parse(text);
    new Pipeline(Verifier.OBSERVER, true).finish(optimized, true);
    assertFalse(IrPrinter.print(optimized).contains("divide"));
    Procedure original = TestProgram.parse(text);
    for (int i = 0; i < 60; i++) {
      long dividend = pick(random);
      long multiple = dividend / divisor * divisor;
      for (long each : List.of(dividend, multiple, multiple - 1)) {
        assertSame(original, optimized, each);
      }
    }
  }

  private static long pick(Random random) {
    return random.nextInt(3) == 0
        ? random.nextLong() >> random.nextInt(Long.SIZE)
        : RandomProgram.EDGES[random.nextInt(RandomProgram.EDGES.length)];
  }

  private static void assertSame(Procedure original, Procedure optimized, long... arguments) {
    assertEquals(
        Interpreter.run(original, arguments),
        Interpreter.run(optimized, arguments),
        () ->
            Arrays.toString(arguments)
                + "\n"
                + IrPrinter.print(original)
                + IrPrinter.print(optimized));
  }
}
