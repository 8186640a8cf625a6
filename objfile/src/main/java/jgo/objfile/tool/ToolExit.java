package jgo.objfile.tool;

import java.io.Serial;

/** Ends a tool that has already said all there is to say. {@link ToolRunner} catches it. */
public final class ToolExit extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  private final int code;

  public ToolExit(int code) {
    super(null, null, false, false);
    this.code = code;
  }

  public int code() {
    return code;
  }
}
