package jgo.compile.types;

import jgo.compile.syntax.SourceMap;
import org.jspecify.annotations.Nullable;

/** What a name can denote. Entities are compared by identity. */
public sealed interface Entity
    permits Variable, Function, Const, TypeName, PackageName, Builtin, Nil, Label {
  /** The identifier: empty for an unnamed parameter, and {@code _} for a blank one. */
  String name();

  /** The declaring package; null for predeclared entities. */
  default @Nullable GoPackage pkg() {
    return null;
  }

  default int position() {
    return SourceMap.NONE;
  }

  /** {@link Basic#INVALID} for entities that have no type. */
  default Type type() {
    return Basic.INVALID;
  }

  default boolean isExported() {
    return Names.isExported(name());
  }
}
