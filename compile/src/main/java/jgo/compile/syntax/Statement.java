package jgo.compile.syntax;

import java.util.List;
import jgo.compile.syntax.Expression.Name;
import org.jspecify.annotations.Nullable;

/** A statement. */
public sealed interface Statement extends Node {
  /** Nothing, as after a label. */
  record Empty(int position) implements Statement {}

  /** {@code {statements}}. */
  record Block(int position, List<Statement> statements, int closePosition) implements Statement {}

  /** The specifications of one {@code const}, {@code type} or {@code var} in a function. */
  record Declare(int position, List<Declaration> declarations) implements Statement {}

  /** An expression evaluated for its effect. */
  record Evaluate(int position, Expression expression) implements Statement {}

  /** {@code channel <- value}. */
  record Send(int position, Expression channel, Expression value) implements Statement {}

  /** {@code targets = values}, or {@code targets := values} if {@code define}. */
  record Assign(int position, List<Expression> targets, List<Expression> values, boolean define)
      implements Statement {}

  /** {@code target op= value}; with a null value, {@code target++} or {@code target--}. */
  record Update(int position, Operator operator, Expression target, @Nullable Expression value)
      implements Statement {}

  /** {@code label: body}. */
  record Labeled(int position, Name label, Statement body) implements Statement {}

  /** The statements that jump. */
  enum BranchKind {
    BREAK,
    CONTINUE,
    GOTO,
    FALLTHROUGH
  }

  /** A jump. The id is drawn from those of expressions. */
  record Branch(int id, int position, BranchKind kind, @Nullable Name label) implements Statement {}

  /** {@code go call}. Once checked, the expression is a {@link Expression.Call}. */
  record Go(int position, Expression call) implements Statement {}

  /** {@code defer call}. Once checked, the expression is a {@link Expression.Call}. */
  record Defer(int position, Expression call) implements Statement {}

  /** {@code return results}. */
  record Return(int position, List<Expression> results) implements Statement {}

  /** An if statement; {@code otherwise} is a block or another if statement. */
  record If(
      int position,
      @Nullable Statement init,
      Expression condition,
      Block then,
      @Nullable Statement otherwise)
      implements Statement {}

  /** A loop without a range clause. */
  record For(
      int position,
      @Nullable Statement init,
      @Nullable Expression condition,
      @Nullable Statement post,
      Block body)
      implements Statement {}

  /** {@code for targets := range operand {body}}, with up to two targets once checked. */
  record Range(
      int position,
      int rangePosition,
      List<Expression> targets,
      boolean define,
      Expression operand,
      Block body)
      implements Statement {}

  /** An expression switch. */
  record Switch(
      int position,
      @Nullable Statement init,
      @Nullable Expression tag,
      List<CaseClause> clauses,
      int closePosition)
      implements Statement {}

  /** {@code switch init; binding := operand.(type) {clauses}}. */
  record TypeSwitch(
      int position,
      @Nullable Statement init,
      @Nullable Name binding,
      Expression operand,
      List<CaseClause> clauses,
      int closePosition)
      implements Statement {}

  /** A clause of a switch; the default one has no cases. The id is drawn from expressions'. */
  record CaseClause(
      int id, int position, List<Expression> cases, int colonPosition, List<Statement> body) {}

  /** A select statement. */
  record Select(int position, List<SelectClause> clauses, int closePosition) implements Statement {}

  /** A clause of a select: a Send, an Evaluate or an Assign, or null for the default one. */
  record SelectClause(
      int position, @Nullable Statement operation, int colonPosition, List<Statement> body) {}
}
