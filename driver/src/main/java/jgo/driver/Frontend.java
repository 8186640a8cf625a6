package jgo.driver;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import jgo.objfile.tool.Invocation;

/** What only the user's own process can do for a command. */
public interface Frontend {
  /** For a caller in the same JVM: programs read nothing and write to the invocation's streams. */
  Frontend EMBEDDED = new Frontend() {};

  /** Says whether standard error is a terminal. */
  default boolean isTerminal() {
    return false;
  }

  /** Returns the script by which the user started jgo, if there is one. */
  default Optional<Path> launcher() {
    return Optional.empty();
  }

  /**
   * Runs a program as the command's last act, and returns the command's exit code.
   *
   * @param arguments the program's arguments, which are always the last ones of the command line
   */
  default int execute(String program, List<String> arguments, Invocation invocation)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(program).directory(invocation.directory().toFile());
    builder.command().addAll(arguments);
    builder.environment().clear();
    builder.environment().putAll(invocation.environment());
    Process process = builder.start();
    process.getOutputStream().close();
    Thread errors =
        Thread.startVirtualThread(() -> copy(process.getErrorStream(), invocation.err()));
    Thread output =
        Thread.startVirtualThread(() -> copy(process.getInputStream(), invocation.out()));
    try {
      output.join();
      errors.join();
      return process.waitFor();
    } catch (InterruptedException e) {
      process.destroyForcibly();
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while running " + program, e);
    }
  }

  private static void copy(InputStream from, PrintStream to) {
    try (from) {
      from.transferTo(to);
    } catch (IOException e) {
      to.println("jgo: " + e.getMessage());
    }
  }
}
