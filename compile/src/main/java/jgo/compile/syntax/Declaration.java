package jgo.compile.syntax;

import java.util.List;
import jgo.compile.syntax.Expression.Entry;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Literal;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Statement.Block;
import org.jspecify.annotations.Nullable;

/** One function, or one specification of an import, const, type or var declaration. */
public sealed interface Declaration extends Node {
  /** The {@code //go:} comments just before the declaration. */
  List<Directive> directives();

  default boolean has(Pragma pragma) {
    for (Directive directive : directives()) {
      if (directive.pragma() == pragma) {
        return true;
      }
    }
    return false;
  }

  /** An import. The name may be "." or "_"; the path is null only after an error. */
  record ImportSpec(
      int position, List<Directive> directives, @Nullable Name name, @Nullable Literal path)
      implements Declaration {}

  /** Constants. If {@code repeated}, the type and values are the nodes of an earlier spec. */
  record ConstSpec(
      int position,
      List<Directive> directives,
      List<Name> names,
      @Nullable Expression type,
      List<Expression> values,
      int iota,
      boolean repeated)
      implements Declaration {}

  /** Variables. */
  record VarSpec(
      int position,
      List<Directive> directives,
      List<Name> names,
      @Nullable Expression type,
      List<Expression> values)
      implements Declaration {}

  /** A type definition or an alias. */
  record TypeSpec(
      int position,
      List<Directive> directives,
      Name name,
      List<Entry> typeParameters,
      boolean alias,
      Expression type)
      implements Declaration {}

  /** A function or method, positioned at the token after {@code func}. */
  record FunctionDeclaration(
      int position,
      List<Directive> directives,
      @Nullable Entry receiver,
      Name name,
      List<Entry> typeParameters,
      FunctionSyntax type,
      @Nullable Block body)
      implements Declaration {}
}
