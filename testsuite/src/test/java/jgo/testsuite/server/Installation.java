package jgo.testsuite.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.driver.build.Script;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.ToolFiles;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;

/** A launcher for the classes under test, its native client, and a folder for its socket. */
final class Installation implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(15);
  private static final String HASH = "test";

  final Path stamp;
  final Path launcher;
  private final Path folder;
  private final Map<String, String> variables;

  Installation(Path folder) throws IOException {
    EmbeddedJgo builder = new EmbeddedJgo(Toolbox.standard());
    Path client = folder.resolve("client");
    builder.run(folder, "server", "client", client.toString()).succeeded();
    this.folder = folder;
    stamp = Files.writeString(folder.resolve("stamp"), HASH);
    launcher = folder.resolve("jgo");
    variables = new HashMap<>(builder.environment());
    variables.put("XDG_RUNTIME_DIR", folder.toString());
    String script =
        """
        #!/bin/sh
        [ "$1" = -fresh ] || exec %s "$0" %s false "$@"
        shift
        [ "$1 $2" = "server listen" ] && set -- "$@" %s %2$s
        exec %s -XX:TieredStopAtLevel=1 -cp %s jgo.driver.Main "$@"
        """
            .formatted(
                Script.quote(client),
                HASH,
                Script.quote(stamp),
                Script.quote(Path.of(System.getProperty("java.home"), "bin/java")),
                Script.quote(System.getProperty("java.class.path")));
    ToolFiles.writeExecutable(launcher, script.getBytes(UTF_8));
  }

  Outcome run(String line) {
    return Outcome.ofProcess(folder, variables, LIMIT, command(line));
  }

  Process start(String line) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command(line)).directory(folder.toFile());
    builder.environment().putAll(variables);
    return builder.start();
  }

  ProcessHandle server() {
    String status = run("server status").succeeded().out();
    Matcher process = Pattern.compile("process (\\d+)").matcher(status);
    assertTrue(process.find(), status);
    return ProcessHandle.of(Long.parseLong(process.group(1))).orElseThrow();
  }

  @Override
  public void close() {
    run("server stop");
  }

  private List<String> command(String line) {
    return Lists.asList(launcher.toString(), line.split(" "));
  }
}
