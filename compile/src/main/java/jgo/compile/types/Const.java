package jgo.compile.types;

import jgo.compile.constant.Constant;
import jgo.compile.constant.IntConstant;
import org.jspecify.annotations.Nullable;

/** A named constant. */
public final class Const extends Declared implements Entity {
  private Type type = Basic.INVALID;
  private Constant value = IntConstant.ZERO;

  /** A constant that the checker has yet to evaluate. */
  public Const(String name, @Nullable GoPackage pkg, int position) {
    super(name, pkg, position);
  }

  public Const(String name, @Nullable GoPackage pkg, int position, Type type, Constant value) {
    super(name, pkg, position);
    define(type, value);
  }

  public void define(Type type, Constant value) {
    this.type = type;
    this.value = value;
  }

  @Override
  public Type type() {
    return type;
  }

  public Constant value() {
    return value;
  }
}
