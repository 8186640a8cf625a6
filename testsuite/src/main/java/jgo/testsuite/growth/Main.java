package jgo.testsuite.growth;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import jgo.runtimego.sources.TemporaryFolder;
import jgo.testsuite.growth.LongSource.Cost;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints how much more the compiler takes for a source that is ten times as long. */
@Command(name = "growth", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
  private static final int SHORT_RUNS = 3;

  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "REGEXP",
      arity = "0..1",
      description = "measure the sources with such names")
  private String names = ".*";

  @Option(
      names = "--length",
      paramLabel = "N",
      description = "the repetitions in the shorter source")
  private int length = 4000;

  @Option(names = "--flag", paramLabel = "FLAG", description = "compile with one more flag")
  private List<String> flags = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Main()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    PrintWriter out = command.commandLine().getOut();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (TemporaryFolder folder = TemporaryFolder.in(temporary, "jgo-growth-")) {
      for (LongSource source : LongSource.all()) {
        if (source.name().matches(names)) {
          out.println(measure(source, folder.path()));
        }
      }
    }
    return 0;
  }

  /** The short source is timed after the JIT has seen it. */
  private String measure(LongSource source, Path folder) throws IOException {
    Cost shorter = source.compile(length, flags, folder);
    for (int run = 1; run < SHORT_RUNS; run++) {
      shorter = source.compile(length, flags, folder);
    }
    Cost longer = source.compile(10 * length, flags, folder);
    return String.format(
        Locale.ROOT,
        "%-28s %6.2f s %6.2f s  time x%-5.1f memory x%.1f",
        source,
        shorter.nanoseconds() / 1e9,
        longer.nanoseconds() / 1e9,
        (double) longer.nanoseconds() / shorter.nanoseconds(),
        (double) longer.allocatedBytes() / shorter.allocatedBytes());
  }
}
