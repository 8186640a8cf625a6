package jgo.compile.types;

/** The predeclared {@code nil}. */
public record Nil() implements Entity {
  @Override
  public String name() {
    return "nil";
  }

  @Override
  public Type type() {
    return Basic.UNTYPED_NIL;
  }
}
