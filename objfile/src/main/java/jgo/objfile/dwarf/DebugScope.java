package jgo.objfile.dwarf;

/** A block of source that declares variables. It follows its parent in a function's list. */
public record DebugScope(int parent, int firstLine, int lastLine) {
  /** Stands for the function's outermost block. */
  public static final int FUNCTION = -1;
}
