package jgo.testsuite.benchmark;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import jgo.runtimego.sources.TemporaryFolder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Takes some measures and prints each as a ratio to gc. */
@Command(name = "benchmark", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "MEASURE",
      description = "code, std, cold, dropin, edit, link or size; all by default")
  private List<Measure> measures = List.of(Measure.values());

  @Option(names = "--jgo", paramLabel = "FILE", description = "the jgo command; bin/jgo by default")
  private Path launcher = Path.of("bin/jgo");

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (!Files.isExecutable(launcher)) {
      throw new CommandLine.ParameterException(
          command.commandLine(),
          "cannot run " + launcher + "; start in the project's root, or give --jgo");
    }
    PrintWriter out = command.commandLine().getOut();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    for (Measure measure : measures) {
      try (TemporaryFolder folder = TemporaryFolder.in(temporary, "jgo-benchmark-")) {
        double ratio = measure.take(new Rivals(launcher.toAbsolutePath(), folder.path(), out));
        out.printf(Locale.ROOT, "%s: %.2f x gc%n", Ascii.toLowerCase(measure.name()), ratio);
      } catch (AssertionError failure) {
        command.commandLine().getErr().println(failure.getMessage());
        return 1;
      }
    }
    return 0;
  }
}
