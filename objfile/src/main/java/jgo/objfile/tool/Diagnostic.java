package jgo.objfile.tool;

/** A message about a place in a source file. A column of 0 is unknown and is not printed. */
public record Diagnostic(String file, int line, int column, String message) {
  @Override
  public String toString() {
    return file + ":" + line + (column > 0 ? ":" + column : "") + ": " + message;
  }
}
