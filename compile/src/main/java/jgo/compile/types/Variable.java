package jgo.compile.types;

import org.jspecify.annotations.Nullable;

/** A variable, parameter or result. */
public final class Variable extends Declared implements Entity {
  /** Where a variable is declared. */
  public enum Kind {
    PACKAGE,
    LOCAL,
    RECEIVER,
    PARAMETER,
    RESULT
  }

  private final Kind kind;
  private Type type;

  public Variable(String name, @Nullable GoPackage pkg, int position, Kind kind, Type type) {
    super(name, pkg, position);
    this.kind = kind;
    this.type = type;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public Type type() {
    return type;
  }

  /** For the checker, which learns the type after it has declared the name. */
  public void setType(Type type) {
    this.type = type;
  }

  /** A distinct variable like this one but for its type. */
  public Variable withType(Type newType) {
    return new Variable(name(), pkg(), position(), kind, newType);
  }
}
