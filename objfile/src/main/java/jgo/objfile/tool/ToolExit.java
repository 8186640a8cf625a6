package jgo.objfile.tool;

import java.io.Serial;

/** Ends a tool that has already said all there is to say. {@link ToolRunner} catches it. */
public final class ToolExit extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  /** What a shell reports after Ctrl-C. */
  private static final int CANCELLED = 130;

  private final int code;

  public ToolExit(int code) {
    super(null, null, false, false);
    this.code = code;
  }

  public int code() {
    return code;
  }

  /** Ends the tool if its thread has been interrupted, which is how a caller cancels it. */
  public static void ifCancelled() {
    if (Thread.currentThread().isInterrupted()) {
      throw new ToolExit(CANCELLED);
    }
  }
}
