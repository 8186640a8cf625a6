package jgo.testsuite.language;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import jgo.driver.build.Toolchain;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;

/** The tools, as one test uses them in a folder of its own. */
final class Workbench {
  private static final Duration TOOL_LIMIT = Duration.ofMinutes(3);
  private static final Duration PROGRAM_LIMIT = Duration.ofMinutes(1);

  /** Keeps the two streams in order, and a program that prints without end off the disk. */
  private static final String LAUNCHER = "ulimit -f 400000; exec \"$@\" >\"$0\" 2>&1";

  private final EmbeddedJgo jgo;
  private final Emulator emulator;
  private final StandardLibrary library;
  private final List<String> commonFlags;
  private final Path folder;
  private final Set<String> importLines = new LinkedHashSet<>();

  Workbench(
      EmbeddedJgo jgo,
      Emulator emulator,
      StandardLibrary library,
      List<String> commonFlags,
      Path folder) {
    this.jgo = jgo;
    this.emulator = emulator;
    this.library = library;
    this.commonFlags = commonFlags;
    this.folder = folder;
  }

  Path folder() {
    return folder;
  }

  /** Compiles a package, which later ones can import. */
  Outcome compile(String path, List<GoSource> sources, List<String> flags) throws IOException {
    for (GoSource source : sources) {
      source.imports().forEach(each -> importLines.addAll(library.configuration(each)));
    }
    List<String> command =
        Lists.newArrayList(
            "tool", "compile", "-e", "-p", path, "-o", archive(path), "-importcfg", importConfig());
    command.addAll(commonFlags);
    command.addAll(flags);
    sources.forEach(source -> command.add(source.file().toString()));
    Outcome outcome = tool(command);
    importLines.add("packagefile " + path + "=" + archive(path));
    return outcome;
  }

  /** Links the package that was compiled as main. */
  Path link(List<String> flags) throws IOException {
    importLines.addAll(library.configuration("runtime"));
    List<String> command =
        Lists.newArrayList(
            "tool", "link", "-w", "-o", program().toString(), "-importcfg", importConfig());
    command.addAll(flags);
    command.add(archive("main"));
    require(tool(command));
    return program();
  }

  /** Builds a program with the driver. */
  Path build(Path directory, List<String> arguments) {
    List<String> command =
        Lists.newArrayList("build", library.runtimeFlag(), "-o", program().toString());
    command.addAll(arguments);
    require(jgo.run(directory, command.toArray(String[]::new)));
    return program();
  }

  /** Runs a program that must succeed, and returns a file of all that it printed. */
  Path execute(Path program, List<String> arguments, String debugSettings) throws IOException {
    Path output = folder.resolve("output");
    List<String> command = Lists.newArrayList("sh", "-c", LAUNCHER, output.toString());
    command.addAll(emulator.command(program, arguments));
    Map<String, String> variables = new HashMap<>(emulator.environment());
    variables.putAll(emulator.platform().variables());
    if (!debugSettings.isEmpty()) {
      variables.put("GODEBUG", debugSettings);
    }
    Outcome outcome;
    int attempts = 0;
    try {
      do {
        outcome = Outcome.ofProcess(LanguageTest.root(), variables, PROGRAM_LIMIT, command);
      } while (emulator.shouldRepeat(++attempts, outcome.exitCode(), LanguageTest.read(output)));

    } catch (AssertionError _) {
      throw new Failure("the program took over " + PROGRAM_LIMIT.toSeconds() + " s");
    }
    if (outcome.exitCode() != 0) {
      throw new Failure("exit " + outcome.exitCode() + ": " + LanguageTest.read(output).strip());
    }
    return output;
  }

  static void require(Outcome outcome) {
    if (outcome.exitCode() != 0) {
      throw new Failure(outcome.output().replaceFirst("\\A# .*\n", ""));
    }
  }

  private Outcome tool(List<String> command) {
    Future<Outcome> outcome =
        CompletableFuture.supplyAsync(
            () -> jgo.run(folder, command.toArray(String[]::new)),
            work -> Toolchain.newThread(work).start());
    try {
      return Uninterruptibles.getUninterruptibly(outcome, TOOL_LIMIT);
    } catch (TimeoutException _) {
      throw new Failure(command.get(1) + " took over " + TOOL_LIMIT.toSeconds() + " s");
    } catch (ExecutionException e) {
      throw new Failure(command.get(1) + " crashed: " + e.getCause());
    }
  }

  private String importConfig() throws IOException {
    return Files.write(folder.resolve("importcfg"), importLines).toString();
  }

  private String archive(String path) {
    return folder.resolve(path.replace('/', '-') + ".a").toString();
  }

  private Path program() {
    return folder.resolve("a.exe");
  }
}
