package jgo.testsuite.random;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Platform;
import jgo.runtimego.sources.TemporaryFolder;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Compares a range of random programs under gc and jgo. */
@Command(name = "random-programs", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
  private static final int BATCH = 50;

  @Spec private CommandSpec command;

  @Option(names = "--first", paramLabel = "SEED", description = "start with this seed")
  private long first = 1;

  @Option(names = "--count", paramLabel = "N", description = "try so many programs")
  private int count = BATCH;

  @Option(
      names = "--target",
      split = ",",
      paramLabel = "OS/ARCH",
      description = "compare on these platforms")
  private List<String> targets = List.of("linux/amd64", "linux/arm64", "linux/386");

  @Option(
      names = "--shrink",
      paramLabel = "FOLDER",
      description = "stop at the first difference, and write it here as a small module")
  private @Nullable Path shrunk;

  @Option(
      names = "--std",
      paramLabel = "NAME",
      description = "keep std under this name, and use it even after the tools change")
  private @Nullable String libraryName;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Main()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    PrintWriter out = command.commandLine().getOut();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (TemporaryFolder folder = TemporaryFolder.in(temporary, "jgo-random-")) {
      List<Comparison> comparisons = comparisons(folder.path());
      int found = 0;
      for (List<Long> seeds :
          Lists.partition(LongStream.range(first, first + count).boxed().toList(), BATCH)) {
        for (Comparison comparison : comparisons) {
          for (Comparison.Difference difference : comparison.differences(comparison.batch(seeds))) {
            if (comparison.isSecondedBy(comparisons.getFirst(), seeds, difference)) {
              out.println(
                  "seed "
                      + difference.seed()
                      + ": "
                      + difference.contender()
                      + " agrees with gc on "
                      + targets.getFirst()
                      + ", and gc does not");
              continue;
            }
            found++;
            out.println(difference);
            if (shrunk != null) {
              Comparison.writeModule(shrunk);
              Files.writeString(shrunk.resolve("main.go"), comparison.shrink(difference));
              return 1;
            }
          }
        }
        out.println("seeds " + first + " to " + seeds.getLast() + ": " + found + " differences");
      }
      return found == 0 ? 0 : 1;
    }
  }

  private List<Comparison> comparisons(Path folder) throws IOException {
    EmbeddedJgo jgo =
        new EmbeddedJgo(libraryName == null ? Toolbox.standard() : Toolbox.standard(libraryName));
    List<Comparison> comparisons = new ArrayList<>();
    for (String target : targets) {
      Emulator emulator =
          Emulator.find(Platform.parse(target))
              .orElseThrow(
                  () ->
                      new CommandLine.ParameterException(
                          command.commandLine(), "nothing installed here runs " + target));
      comparisons.add(new Comparison(jgo, emulator, folder.resolve(target)));
    }
    return comparisons;
  }
}
