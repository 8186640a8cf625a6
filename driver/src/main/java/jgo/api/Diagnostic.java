package jgo.api;

import java.nio.file.Path;
import java.util.Optional;

/**
 * One message of a build.
 *
 * @param file the absolute path of the file at fault, if the message is about one
 * @param line counted from 1, or 0 if there is no file
 * @param column counted in bytes from 1, or 0 if it is unknown
 * @param message the text, which may have several lines
 */
public record Diagnostic(Optional<Path> file, int line, int column, String message) {
  /** Returns the message as the jgo command prints it. */
  @Override
  public String toString() {
    return file.map(
            path ->
                new jgo.objfile.tool.Diagnostic(path.toString(), line, column, message).toString())
        .orElse(message);
  }
}
