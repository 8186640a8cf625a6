package jgo.compile.types;

/** {@code [length]element}. The length is negative only after an error. */
public record Array(long length, Type element) implements Type {
  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
