package jgo.compile.syntax;

/** A resolved place in a source file. Lines and byte columns count from 1; 0 is unknown. */
public record Position(String file, int line, int column) {
  public static final Position UNKNOWN = new Position("", 0, 0);

  @Override
  public String toString() {
    return file + ":" + line + (column > 0 ? ":" + column : "");
  }
}
