package jgo.arch;

/** A place in one function's code, fixed by {@link FunctionBody#bind}. */
public final class Label implements Operand {
  private static final int UNKNOWN = -1;

  private int offset = UNKNOWN;

  /** Returns the distance in bytes from the function's entry, once the function is assembled. */
  public int offset() {
    if (!isPlaced()) {
      throw new IllegalStateException("a label was used but never bound");
    }
    return offset;
  }

  public boolean isPlaced() {
    return offset != UNKNOWN;
  }

  /** Records where the label lies. Only an architecture's layout calls this. */
  public void place(int offset) {
    this.offset = offset;
  }

  @Override
  public String toString() {
    return isPlaced() ? Integer.toString(offset) : "label";
  }
}
