package jgo.testsuite.random;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;

/** One toolchain, with its flags, that builds and runs many programs as one executable. */
final class Contender {
  /** Collects often, and spoils what was freed, so that a lost pointer shows. */
  private static final Map<String, String> COLLECTOR =
      Map.of("GOGC", "5", "GODEBUG", "clobberfree=1", "GOMAXPROCS", "1");

  private static final Duration LIMIT = Duration.ofMinutes(5);

  private final String name;
  private final EmbeddedJgo tools;
  private final List<String> flags;
  private final Emulator emulator;
  private final Path folder;

  /** The folder must hold an importcfg that lists the library and all that it needs. */
  Contender(String name, EmbeddedJgo tools, List<String> flags, Emulator emulator, Path folder) {
    this.name = name;
    this.tools = tools;
    this.flags = flags;
    this.emulator = emulator;
    this.folder = folder;
  }

  /** Returns a contender in the same folder, with other tools and no flags. */
  Contender using(String newName, EmbeddedJgo newTools) {
    return new Contender(
        newName, newTools.targeting(emulator.platform()), List.of(), emulator, folder);
  }

  /** Returns for each program a line of checksums, or a text that starts with a word. */
  List<String> outputs(List<String> programs) throws IOException {
    Files.writeString(folder.resolve("main.go"), RandomProgram.source(programs));
    List<String> compile =
        Lists.newArrayList("tool", "compile", "-p=main", "-importcfg=importcfg", "-o=main.a");
    compile.addAll(flags);
    compile.add("main.go");
    Outcome built = tools.run(folder, compile.toArray(String[]::new));
    if (built.exitCode() == 0) {
      built =
          tools.run(
              folder, "tool", "link", "-s", "-w", "-importcfg=importcfg", "-o=main", "main.a");
    }
    List<String> outputs = new ArrayList<>();
    while (built.exitCode() == 0 && outputs.size() < programs.size()) {
      built = runFrom(outputs);
    }
    if (built.exitCode() == 0) {
      return outputs.subList(0, programs.size());
    }
    if (programs.size() == 1) {
      return List.of("failed: " + built.output());
    }
    outputs.clear();
    for (List<String> half : Lists.partition(programs, (programs.size() + 1) / 2)) {
      outputs.addAll(outputs(half));
    }
    return outputs;
  }

  /** Adds the outputs up to the first crash, and fails if it came before any program started. */
  private Outcome runFrom(List<String> outputs) {
    Map<String, String> variables = new HashMap<>(COLLECTOR);
    variables.putAll(emulator.environment());
    variables.put("FIRST", "+".repeat(outputs.size()));
    // Wrong code may loop for ever.
    int seconds = emulator.platform().equals(Platform.host()) ? 3 : 30;
    List<String> command =
        Lists.newArrayList("sh", "-c", "ulimit -t " + seconds + "; exec \"$@\"", "sh");
    command.addAll(emulator.command(folder.resolve("main"), List.of()));
    Outcome outcome = Outcome.ofProcess(folder, variables, LIMIT, command);
    if (!outcome.err().startsWith("#")) {
      return new Outcome(1, "", outcome.err());
    }
    List<String> lines = Splitter.on("\n#").splitToList(outcome.err().substring(1));
    outputs.addAll(lines.subList(0, lines.size() - 1));
    if (outcome.exitCode() != 0) {
      outputs.add("crashed: " + lines.getLast());
    }
    return new Outcome(0, "", "");
  }

  @Override
  public String toString() {
    return name + " on " + emulator.platform();
  }
}
