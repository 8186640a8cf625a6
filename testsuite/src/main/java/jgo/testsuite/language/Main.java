package jgo.testsuite.language;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Multimaps;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.ReferenceTools;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs some language tests and says why those that fail do so. */
@Command(name = "language-tests", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
  private static final int EXAMPLES = 3;
  private static final int DETAIL_LINES = 40;
  private static final int SLOW_SECONDS = 20;

  @Spec private CommandSpec command;

  @Parameters(paramLabel = "REGEXP", description = "run the tests whose names match any of these")
  private List<Pattern> patterns = new ArrayList<>();

  @Option(names = "--kind", split = ",", description = "run, compile or errors")
  private List<Kind> kinds = new ArrayList<>();

  @Option(names = "--shard", paramLabel = "I/N", description = "run one of N parts, from 0")
  private String shard = "0/1";

  @Option(
      names = "--failures",
      paramLabel = "FILE",
      description = "run only the tests in this file if it exists, and leave the failed ones there")
  private @Nullable Path failuresFile;

  @Option(
      names = "--gc",
      split = ",",
      paramLabel = "TOOL",
      description = "use gc's compile, asm or link in place of ours")
  private List<String> referenceTools = new ArrayList<>();

  @Option(
      names = "--flag",
      paramLabel = "FLAG",
      description = "compile the tests, but not std, with this flag too")
  private List<String> compilerFlags = new ArrayList<>();

  @Option(
      names = "--std",
      paramLabel = "NAME",
      description = "keep std under this name, and use it even after the tools change")
  private @Nullable String libraryName;

  @Option(names = "--target", paramLabel = "OS/ARCH", description = "build for this platform")
  private String target = Platform.LINUX_AMD64.toString();

  @Option(
      names = "--runtime",
      paramLabel = "NAME",
      description = "standard, or lean; without REGEXP, lean runs the tests that it promises to")
  private String runtime = "standard";

  @Option(names = "--list", description = "print the tests and run nothing")
  private boolean list;

  @Option(names = "-v", description = "print more of each failure")
  private boolean verbose;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    List<LanguageTest> tests = select();
    if (list) {
      tests.forEach(
          test -> out().println(test.name() + " " + Ascii.toLowerCase(test.kind().name())));
      return 0;
    }
    Emulator emulator =
        Emulator.find(Platform.parse(target))
            .orElseThrow(
                () ->
                    new CommandLine.ParameterException(
                        command.commandLine(), "nothing installed here runs " + target));
    List<Verdict> verdicts =
        new LanguageSuite(jgo(), emulator, compilerFlags, runtime).run(tests, this::report);
    List<Verdict> failed = verdicts.stream().filter(verdict -> !verdict.passed()).toList();
    summarize(failed);
    out().println((tests.size() - failed.size()) + " of " + tests.size() + " passed");
    if (failuresFile != null) {
      Files.write(failuresFile, failed.stream().map(verdict -> verdict.test().name()).toList());
    }
    return failed.isEmpty() ? 0 : 1;
  }

  private List<LanguageTest> select() throws IOException {
    List<Integer> part = Splitter.on('/').splitToStream(shard).map(Integer::valueOf).toList();
    List<String> listed =
        failuresFile != null && Files.exists(failuresFile)
            ? Files.readAllLines(failuresFile)
            : null;
    return LanguageTest.all(Platform.parse(target)).stream()
        .filter(test -> test.isInShard(part.getFirst(), part.getLast()))
        .filter(test -> kinds.isEmpty() || kinds.contains(test.kind()))
        .filter(test -> !runtime.equals("lean") || !patterns.isEmpty() || test.suitsLeanRuntime())
        .filter(test -> listed == null || listed.contains(test.name()))
        .filter(
            test ->
                patterns.isEmpty()
                    || patterns.stream().anyMatch(each -> each.matcher(test.name()).find()))
        .toList();
  }

  private EmbeddedJgo jgo() {
    Toolbox tools = ReferenceTools.replacing(referenceTools.toArray(String[]::new));
    EmbeddedJgo jgo =
        new EmbeddedJgo(libraryName == null ? tools : tools.with(libraryName, Map.of()));
    for (String name : List.of("JGOCACHE", "JGO_DEBUG")) {
      String value = System.getenv(name);
      jgo = value == null ? jgo : jgo.with(name, value);
    }
    return jgo;
  }

  private synchronized void report(Verdict verdict) {
    if (!verdict.passed()) {
      out().println("FAIL " + verdict.test().name() + ": " + verdict.cause());
      if (verbose) {
        verdict.failure().lines().limit(DETAIL_LINES).forEach(line -> out().println("    " + line));
      }
    } else if (verdict.time().toSeconds() >= SLOW_SECONDS) {
      out().println("slow " + verdict.test().name() + ": " + verdict.time().toSeconds() + " s");
    }
  }

  private void summarize(List<Verdict> failed) {
    Multimaps.index(failed, Verdict::symptom).asMap().entrySet().stream()
        .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
        .forEach(
            group -> {
              List<String> examples =
                  group.getValue().stream()
                      .limit(EXAMPLES)
                      .map(each -> each.test().name())
                      .toList();
              out().printf("%4d %s %s%n", group.getValue().size(), group.getKey(), examples);
            });
  }

  private PrintWriter out() {
    return command.commandLine().getOut();
  }
}
