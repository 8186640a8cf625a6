package jgo.compile.types;

import org.jspecify.annotations.Nullable;

/** What the entities that a declaration introduces have in common. */
public abstract class Declared {
  private final String name;
  private final @Nullable GoPackage pkg;
  private final int position;

  Declared(String name, @Nullable GoPackage pkg, int position) {
    this.name = name;
    this.pkg = pkg;
    this.position = position;
  }

  public final String name() {
    return name;
  }

  public final @Nullable GoPackage pkg() {
    return pkg;
  }

  public final int position() {
    return position;
  }

  @Override
  public final String toString() {
    return name;
  }
}
