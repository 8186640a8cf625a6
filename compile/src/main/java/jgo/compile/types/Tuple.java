package jgo.compile.types;

import java.util.List;

/** The type of a call with no result or with several. */
public record Tuple(List<Type> types) implements Type {
  public static final Tuple EMPTY = new Tuple(List.of());

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
