package jgo.compile.tree;

import jgo.compile.types.Type;
import org.jspecify.annotations.Nullable;

/** A variable of a function. Closures refer to the very object that the outer function declares. */
public final class Local {
  private final String name;
  private final Type type;
  private final int position;
  private int scopeEnd;
  private boolean addressTaken;
  private boolean captured;
  private boolean changesAfterCapture;
  private Expression.@Nullable Literal constant;

  /** The name is empty for the compiler's own variables and for unnamed parameters. */
  public Local(String name, Type type, int position) {
    this.name = name;
    this.type = type;
    this.position = position;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public int position() {
    return position;
  }

  /** Returns where the variable's scope ends, or 0 if that is where its routine does. */
  public int scopeEnd() {
    return scopeEnd;
  }

  public void setScopeEnd(int position) {
    scopeEnd = position;
  }

  /** Tells whether an AddressOf, or the slicing of an array, reaches into the variable. */
  public boolean isAddressTaken() {
    return addressTaken;
  }

  public void setAddressTaken() {
    addressTaken = true;
    constant = null;
  }

  /** Returns the constant that the variable is declared with, if nothing can ever change it. */
  public Expression.@Nullable Literal constant() {
    return constant;
  }

  public void setConstant(Expression.@Nullable Literal constant) {
    this.constant = constant;
  }

  public boolean isCaptured() {
    return captured;
  }

  public void setCaptured() {
    captured = true;
  }

  /** Tells whether any part may be assigned once a closure has it, so that a copy will not do. */
  public boolean changesAfterCapture() {
    return changesAfterCapture;
  }

  public void setChangesAfterCapture() {
    changesAfterCapture = true;
  }

  @Override
  public String toString() {
    return name;
  }
}
