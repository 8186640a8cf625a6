package jgo.compile.check;

import jgo.compile.types.Entity;
import org.jspecify.annotations.Nullable;

/** A name in a scope. */
final class Binding {
  final Entity entity;

  /** For what this package declares at package level, and for local types. */
  @Nullable Definition definition;

  /** For a name that a dot import brought in: the import. */
  @Nullable Binding importedBy;

  boolean used;

  Binding(Entity entity) {
    this.entity = entity;
  }
}
