package jgo.compile.tree;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks over the typed tree. */
public final class Trees {
  private Trees() {}

  /** Visits the direct operands in source order, without entering statements or routines. */
  public static void forEachOperand(Expression expression, Consumer<Expression> visit) {
    switch (expression) {
      case Expression.Literal _,
          Expression.Zero _,
          Expression.LocalVariable _,
          Expression.Define _,
          Expression.Blank _,
          Expression.PackageVariable _,
          Expression.FunctionName _,
          Expression.MethodName _,
          Expression.FunctionLiteral _ -> {}
      case Expression.Method method -> visit.accept(method.receiver());
      case Expression.Call call -> {
        visit.accept(call.function());
        call.arguments().forEach(visit);
      }
      case Expression.BuiltinCall call -> call.arguments().forEach(visit);
      case Expression.RuntimeCall call -> call.arguments().forEach(visit);
      case Expression.Unary unary -> visit.accept(unary.operand());
      case Expression.Binary binary -> visitPresent(visit, binary.left(), binary.right());
      case Expression.AddressOf address -> visit.accept(address.operand());
      case Expression.Dereference dereference -> visit.accept(dereference.operand());
      case Expression.Field field -> visit.accept(field.operand());
      case Expression.Index index -> visitPresent(visit, index.operand(), index.index());
      case Expression.Reslice slice ->
          visitPresent(visit, slice.operand(), slice.low(), slice.high(), slice.maximum());
      case Expression.Assertion assertion -> visit.accept(assertion.operand());
      case Expression.Receive receive -> visit.accept(receive.channel());
      case Expression.CommaOk commaOk -> visit.accept(commaOk.operand());
      case Expression.Convert convert -> visit.accept(convert.operand());
      case Expression.Composite composite ->
          composite.elements().forEach(element -> visit.accept(element.value()));
      case Expression.MapLiteral map -> {
        for (int i = 0; i < map.keys().size(); i++) {
          visitPresent(visit, map.keys().get(i), map.values().get(i));
        }
      }
      case Expression.Sequence sequence -> visit.accept(sequence.value());
    }
  }

  /** Visits a statement's own expressions and its nested lists of statements, in source order. */
  public static void forEachPart(
      Statement statement, Consumer<Expression> visit, Consumer<List<Statement>> enter) {
    switch (statement) {
      case Statement.Declare _, Statement.Label _, Statement.Jump _ -> {}
      case Statement.Assign assign -> {
        assign.targets().forEach(visit);
        assign.values().forEach(visit);
      }
      case Statement.Update update -> visitPresent(visit, update.target(), update.value());
      case Statement.Evaluate evaluate -> visit.accept(evaluate.expression());
      case Statement.Send send -> visitPresent(visit, send.channel(), send.value());
      case Statement.Go go -> visit.accept(go.function());
      case Statement.Defer defer -> visit.accept(defer.function());
      case Statement.Return exit -> exit.values().forEach(visit);
      case Statement.If choice -> {
        visit.accept(choice.condition());
        enter.accept(choice.then());
        enter.accept(choice.otherwise());
      }
      case Statement.Loop loop -> {
        visitPresent(visit, loop.condition());
        enter.accept(loop.post());
        enter.accept(loop.body());
      }
      case Statement.Range range -> {
        visitPresent(visit, range.key(), range.value(), range.operand());
        enter.accept(range.body());
      }
      case Statement.Switch choice -> {
        visitPresent(visit, choice.tag());
        for (Statement.Case clause : choice.cases()) {
          clause.values().forEach(visit);
          enter.accept(clause.body());
        }
      }
      case Statement.TypeSwitch choice -> {
        visit.accept(choice.operand());
        choice.cases().forEach(clause -> enter.accept(clause.body()));
      }
      case Statement.Select select -> {
        for (Statement.Communication clause : select.cases()) {
          visitPresent(visit, clause.channel(), clause.sent());
          clause.targets().forEach(visit);
          enter.accept(clause.body());
        }
      }
    }
  }

  /** Visits every expression under some statements, parents first, without entering routines. */
  public static void forEachExpression(List<Statement> statements, Consumer<Expression> visit) {
    for (Statement statement : statements) {
      forEachPart(
          statement,
          expression -> forEachExpression(expression, visit),
          nested -> forEachExpression(nested, visit));
    }
  }

  public static void forEachExpression(Expression expression, Consumer<Expression> visit) {
    visit.accept(expression);
    if (expression instanceof Expression.Sequence sequence) {
      forEachExpression(sequence.statements(), visit);
    }
    forEachOperand(expression, operand -> forEachExpression(operand, visit));
  }

  private static void visitPresent(Consumer<Expression> visit, @Nullable Expression... operands) {
    for (Expression operand : operands) {
      if (operand != null) {
        visit.accept(operand);
      }
    }
  }
}
