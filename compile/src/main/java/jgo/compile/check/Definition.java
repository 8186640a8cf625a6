package jgo.compile.check;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Declaration.ConstSpec;
import jgo.compile.syntax.Declaration.TypeSpec;
import jgo.compile.syntax.Declaration.VarSpec;
import jgo.compile.syntax.Expression;
import jgo.compile.types.Entity;
import org.jspecify.annotations.Nullable;

/** A declaration that is resolved on demand: any at package level, and a local type. */
final class Definition {
  enum State {
    UNRESOLVED,
    RESOLVING,
    RESOLVED
  }

  /** One entity, or all the variables that a single expression initializes. */
  final List<? extends Entity> entities;

  final Declaration syntax;

  /** The expression that gives a constant or the variables their value. */
  final @Nullable Expression value;

  final Scope scope;

  /** The package-level constants, variables and functions that it mentions. */
  final Set<Definition> dependencies = new LinkedHashSet<>();

  State state = State.UNRESOLVED;

  /** Whether it is part of a cycle that has been reported. */
  boolean cyclic;

  /** How many array lengths were being evaluated when its resolution began. */
  int lengthDepth;

  Definition(
      List<? extends Entity> entities,
      Declaration syntax,
      @Nullable Expression value,
      Scope scope) {
    this.entities = entities;
    this.syntax = syntax;
    this.value = value;
    this.scope = scope;
  }

  Entity entity() {
    return entities.getFirst();
  }

  boolean isValue() {
    return syntax instanceof ConstSpec || syntax instanceof VarSpec;
  }

  boolean isAlias() {
    return syntax instanceof TypeSpec spec && spec.alias();
  }
}
