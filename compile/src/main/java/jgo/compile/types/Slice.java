package jgo.compile.types;

/** {@code []element}. */
public record Slice(Type element) implements Type {
  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
