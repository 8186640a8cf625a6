package jgo.compile.check;

import java.util.List;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.SourceMap;
import jgo.compile.types.TypeParameter;
import org.jspecify.annotations.Nullable;

/** The surroundings of the code being checked. */
final class Environment {
  Scope scope;

  /** The package-level declaration that the code is part of, which depends on what it mentions. */
  final @Nullable Definition owner;

  /** The value of iota, inside a constant declaration. */
  @Nullable IntConstant iota;

  /** For a repeated constant expression: where errors belong, since the nodes are another's. */
  int repeatedAt = SourceMap.NONE;

  /** The innermost enclosing function. */
  @Nullable FunctionBody function;

  /** Those of the enclosing generic function or method. */
  List<TypeParameter> typeParameters = List.of();

  /** Counts the calls and receives seen, which keep len and cap of an array from being constant. */
  int effects;

  Environment(Scope scope, @Nullable Definition owner) {
    this.scope = scope;
    this.owner = owner;
  }

  /** Like these surroundings, but in another scope. */
  Environment in(Scope inner) {
    Environment nested = new Environment(inner, owner);
    nested.iota = iota;
    nested.function = function;
    nested.typeParameters = typeParameters;
    return nested;
  }

  void openScope(int position) {
    scope = new Scope(scope, position);
  }

  void closeScope() {
    scope = scope.parent;
  }
}
