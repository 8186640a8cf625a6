package jgo.compile.tree;

import java.util.List;
import jgo.compile.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A statement. Labels are numbers, distinct within a routine; break, continue, fallthrough and goto
 * are all a {@link Jump}. Initial statements of if, for and switch come before them, in one list.
 */
public sealed interface Statement {
  /** The label of something that no jump names. */
  int NO_LABEL = -1;

  int position();

  /** Declares a variable, afresh each time, with the zero value. */
  record Declare(int position, Local local) implements Statement {}

  /** Assigns as many values as there are targets, or one tuple. */
  record Assign(int position, List<Expression> targets, List<Expression> values)
      implements Statement {}

  /** {@code target op= value}, and so also increment and decrement. */
  record Update(int position, Operator operator, Expression target, Expression value)
      implements Statement {}

  record Evaluate(Expression expression) implements Statement {
    @Override
    public int position() {
      return expression.position();
    }
  }

  record Send(int position, Expression channel, Expression value) implements Statement {}

  /** Starts a goroutine on a value of type {@code func()}. */
  record Go(int position, Expression function) implements Statement {}

  /**
   * Defers a value of type {@code func()}.
   *
   * @param repeats whether one call of the routine may get here more than once
   */
  record Defer(int position, Expression function, boolean repeats) implements Statement {}

  /** Returns no values (the result variables stand), one for each result, or one tuple. */
  record Return(int position, List<Expression> values) implements Statement {}

  record Label(int position, int label) implements Statement {}

  record Jump(int position, int label) implements Statement {}

  record If(int position, Expression condition, List<Statement> then, List<Statement> otherwise)
      implements Statement {}

  /**
   * A loop with a condition, or with none.
   *
   * @param fresh the variables, declared just before, of which each iteration has its own copy
   */
  record Loop(
      int position,
      List<Local> fresh,
      @Nullable Expression condition,
      List<Statement> post,
      List<Statement> body,
      int breakLabel,
      int continueLabel)
      implements Statement {}

  /**
   * A loop over an integer, array, pointer to array, slice, string, map or channel. The key and the
   * value are targets, and Blank if absent.
   *
   * @param evaluated false if the operand is an array, or a pointer to one, whose length alone is
   *     wanted and which the language says is not evaluated
   */
  record Range(
      int position,
      Expression key,
      Expression value,
      Expression operand,
      boolean evaluated,
      List<Statement> body,
      int breakLabel,
      int continueLabel)
      implements Statement {}

  /** A switch on a value, or without a tag on conditions. */
  record Switch(int position, @Nullable Expression tag, List<Case> cases, int breakLabel)
      implements Statement {}

  /** A clause; the default has no values. The label is where a fallthrough into it goes. */
  record Case(int position, List<Expression> values, int label, List<Statement> body) {}

  record TypeSwitch(int position, Expression operand, List<TypeCase> cases, int breakLabel)
      implements Statement {}

  /** A clause; the default has no types, and untyped nil stands for {@code case nil}. */
  record TypeCase(int position, List<Type> types, @Nullable Local variable, List<Statement> body) {}

  record Select(int position, List<Communication> cases, int breakLabel) implements Statement {}

  /**
   * A clause of a select.
   *
   * @param channel null for the default
   * @param sent null unless it sends
   * @param targets for a receive: none, one for the value, or two
   */
  record Communication(
      int position,
      @Nullable Expression channel,
      @Nullable Expression sent,
      List<Expression> targets,
      List<Statement> body) {}
}
