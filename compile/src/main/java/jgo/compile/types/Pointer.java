package jgo.compile.types;

/** {@code *element}. */
public record Pointer(Type element) implements Type {
  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
