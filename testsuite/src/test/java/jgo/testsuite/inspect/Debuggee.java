package jgo.testsuite.inspect;

import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** The program in {@code debug/main.go}, built in a folder. */
record Debuggee(Path folder) {
  static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());
  static final String UNOPTIMIZED = "-gcflags=-N -l";

  static Debuggee build(EmbeddedJgo jgo, Path folder, String... flags) throws IOException {
    Files.write(
        folder.resolve("main.go"), Resources.toByteArray(Resources.getResource("debug/main.go")));
    List<String> arguments = new ArrayList<>(List.of("build", "-o", "app"));
    arguments.addAll(List.of(flags));
    arguments.add("main.go");
    jgo.run(folder, arguments.toArray(String[]::new)).succeeded();
    return new Debuggee(folder);
  }

  /** Fails unless the patterns match, each after the one before. */
  static void assertInOrder(String output, String... patterns) {
    int position = 0;
    for (String pattern : patterns) {
      Matcher matcher = Pattern.compile(pattern, Pattern.MULTILINE).matcher(output);
      Assertions.assertTrue(
          matcher.find(position), () -> "no /" + pattern + "/ at its place in\n" + output);
      position = matcher.end();
    }
  }

  /** Returns {@code main.go:N} for the line that ends in a comment. */
  String at(String mark) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("main.go"));
    return "main.go:" + (Iterables.indexOf(lines, line -> line.endsWith("// " + mark)) + 1);
  }

  String gdb(String... commands) {
    Assumptions.assumeTrue(Emulator.isInstalled("gdb"), "gdb is not installed");
    List<String> command =
        new ArrayList<>(
            List.of("gdb", "-q", "-batch", "-nx", "-iex", "set debuginfod enabled off"));
    command.addAll(List.of("-iex", "add-auto-load-safe-path " + ReferenceToolchain.root()));
    // A goroutine that is preempted at a breakpoint hits it again when it resumes.
    command.addAll(List.of("-ex", "set environment GODEBUG=asyncpreemptoff=1"));
    Arrays.stream(commands).forEach(each -> command.addAll(List.of("-ex", each)));
    command.add("./app");
    return Outcome.ofProcess(folder, command.toArray(String[]::new)).output();
  }

  String delve(String... commands) throws IOException {
    Files.writeString(folder.resolve("commands"), String.join("\n", commands) + "\nexit\n");
    List<String> command =
        List.of(
            Delve.program().toString(),
            "exec",
            "./app",
            "--init",
            "commands",
            "--allow-non-terminal-interactive");
    Map<String, String> environment = Map.of("TERM", "dumb", "XDG_CONFIG_HOME", folder.toString());
    return Outcome.ofProcess(folder, environment, Duration.ofMinutes(2), command).output();
  }
}
