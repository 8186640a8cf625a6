package jgo.objfile.tool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** Turns the failures that any tool can meet into a message and an exit code. */
public final class ToolRunner {
  /** The work of a tool, which returns its exit code. */
  @FunctionalInterface
  public interface Body {
    int run() throws IOException;
  }

  private ToolRunner() {}

  /** Runs the body. A failure prints {@code tool: message} and gives exit code 1. */
  public static int run(String tool, Invocation invocation, Body body) {
    String message;
    try {
      return body.run();
    } catch (ToolExit exit) {
      return exit.code();
    } catch (ToolException e) {
      message = e.getMessage();
    } catch (IOException e) {
      message = describe(e);
    } catch (UncheckedIOException e) {
      message = describe(e.getCause());
    } catch (InvalidPathException e) {
      message = "invalid file name: " + e.getMessage();
    }
    invocation.err().println(tool + ": " + message);
    return 1;
  }

  /** Words a failed file operation as Go does. */
  public static String describe(IOException failure) {
    return switch (failure) {
      case NoSuchFileException e -> "open " + e.getFile() + ": no such file or directory";
      case AccessDeniedException e -> "open " + e.getFile() + ": permission denied";
      default -> String.valueOf(failure.getMessage());
    };
  }
}
