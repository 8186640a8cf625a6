package jgo.testsuite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Tool;
import jgo.runtimego.sources.TemporaryFolder;

/** What a tool or a program printed, and how it ended. */
public record Outcome(int exitCode, String out, String err) {
  private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(10);

  /** Runs a tool in this JVM, with no environment and no host. */
  public static Outcome ofTool(Tool tool, Path directory, String... arguments) {
    return ofTool(tool, directory, Map.of(), Host.NONE, List.of(arguments));
  }

  /** Runs a tool in this JVM. */
  public static Outcome ofTool(
      Tool tool,
      Path directory,
      Map<String, String> environment,
      Host host,
      List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        tool.run(
            new Invocation(
                arguments,
                directory.toAbsolutePath(),
                environment,
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                host));
    return new Outcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a program in this process's environment. */
  public static Outcome ofProcess(Path directory, String... command) {
    return ofProcess(directory, Map.of(), DEFAULT_LIMIT, List.of(command));
  }

  /** Runs a program with some variables added; one that outlasts the limit is killed, and fails. */
  public static Outcome ofProcess(
      Path directory, Map<String, String> variables, Duration limit, List<String> command) {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (TemporaryFolder streams = TemporaryFolder.in(temporary, "jgo-streams-")) {
      Path out = streams.path().resolve("out");
      Path err = streams.path().resolve("err");
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(directory.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().putAll(variables);
      Process process = start(builder);
      process.getOutputStream().close();
      if (!process.waitFor(limit)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
        throw new AssertionError(command + " took over " + limit.toSeconds() + " s");
      }
      return new Outcome(process.exitValue(), text(out), text(err));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("interrupted while running " + command, e);
    }
  }

  /**
   * A child holds the files that other threads have open until it has started, and Linux refuses to
   * run a program that is open for writing. Taking turns lets earlier children get that far.
   */
  private static synchronized Process start(ProcessBuilder builder) throws IOException {
    return builder.start();
  }

  /** Returns standard output followed by standard error. */
  public String output() {
    return out + err;
  }

  /** Returns this outcome if the exit code is 0, and otherwise fails the test. */
  public Outcome succeeded() {
    if (exitCode != 0) {
      throw new AssertionError("exit code " + exitCode + "\n" + output());
    }
    return this;
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
