package jgo.compile.optimize;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.text.IrPrinter;
import jgo.compile.ssa.text.TestProgram;
import jgo.compile.ssa.text.Verifier;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each file in the resource folder {@code cases}: a {@link TestProgram}, a line of dashes, and
 * the remarks, errors and code that the optimizer gives for its function {@code f}.
 */
class OptimizerCasesTest {
  private static final String RULE = "----\n";

  @TestFactory
  List<DynamicTest> cases() throws IOException, URISyntaxException {
    try (Stream<Path> files = Files.list(Path.of(getClass().getResource("cases").toURI()))) {
      return files
          .sorted()
          .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)))
          .toList();
    }
  }

  private static void check(Path file) throws IOException {
    String[] halves = Files.readString(file).replace("\r", "").split(RULE, 2);
    assertEquals(halves[1], optimize(halves[0], List.of()));
    // What was asked about earlier must make no difference.
    List<String> names =
        halves[0]
            .lines()
            .filter(line -> line.startsWith("func "))
            .map(line -> line.split(" ")[1])
            .toList();
    assertEquals(halves[1], optimize(halves[0], names));
    assertEquals(halves[1], optimize(halves[0], names.reversed()));
  }

  static String optimize(String text, List<String> askedFirst) {
    TestProgram program = new TestProgram(text);
    StringBuilder out = new StringBuilder();
    Remarks remarks = (line, message) -> out.append(line + ": " + message + "\n");
    Optimizer optimizer =
        new Optimizer(new OptimizerOptions(true, true, true, true, 1, remarks, Verifier.OBSERVER));
    askedFirst.forEach(name -> optimizer.summary(program.function(name)));
    Procedure procedure = optimizer.take(program.function("f"));
    optimizer.finish(procedure);
    optimizer.checkWriteBarriers();
    program.errors().forEach(error -> out.append("error " + error + "\n"));
    return out + IrPrinter.print(procedure);
  }
}
