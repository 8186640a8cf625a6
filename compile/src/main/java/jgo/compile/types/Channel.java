package jgo.compile.types;

/** {@code chan element}, {@code chan<- element} or {@code <-chan element}. */
public record Channel(Direction direction, Type element) implements Type {
  /** The operations that a channel allows. */
  public enum Direction {
    BOTH,
    SEND,
    RECEIVE
  }

  @Override
  public String toString() {
    return TypePrinter.print(this);
  }
}
