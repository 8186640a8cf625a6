package jgo.objfile.tool;

import java.io.Serial;

/** A mistake in a tool's input. The message is all that the user sees, so it names the cause. */
public class ToolException extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  public ToolException(String message) {
    super(message);
  }

  public ToolException(String message, Throwable cause) {
    super(message, cause);
  }
}
