package jgo.compile.types;

import org.jspecify.annotations.Nullable;

/** A field of a struct. The tag holds one byte in each {@code char}, and is empty if absent. */
public record Field(
    String name, @Nullable GoPackage pkg, Type type, boolean embedded, String tag, int position) {
  public boolean isExported() {
    return Names.isExported(name);
  }

  public Field withType(Type newType) {
    return new Field(name, pkg, newType, embedded, tag, position);
  }
}
