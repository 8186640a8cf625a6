package jgo.arch;

/**
 * Where an instruction comes from.
 *
 * @param file the name as the object records it
 * @param inlineIndex what {@link FunctionBody#inline} returned for the innermost inlined call
 *     around the instruction, or {@link #NOT_INLINED}
 */
public record Position(String file, int line, int inlineIndex) {
  public static final int NOT_INLINED = -1;

  public Position(String file, int line) {
    this(file, line, NOT_INLINED);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
