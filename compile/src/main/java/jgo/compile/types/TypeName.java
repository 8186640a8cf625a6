package jgo.compile.types;

import org.jspecify.annotations.Nullable;

/** The name of a type. Making a Named, Alias or TypeParameter for it sets its type. */
public final class TypeName extends Declared implements Entity {
  private Type type = Basic.INVALID;

  public TypeName(String name, @Nullable GoPackage pkg, int position) {
    super(name, pkg, position);
  }

  @Override
  public Type type() {
    return type;
  }

  void setType(Type type) {
    this.type = type;
  }
}
