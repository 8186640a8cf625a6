package jgo.compile.check;

import java.util.List;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.Statement;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Block;
import jgo.compile.syntax.Statement.Branch;
import jgo.compile.syntax.Statement.BranchKind;
import jgo.compile.syntax.Statement.Declare;
import jgo.compile.syntax.Statement.Defer;
import jgo.compile.syntax.Statement.Empty;
import jgo.compile.syntax.Statement.Evaluate;
import jgo.compile.syntax.Statement.For;
import jgo.compile.syntax.Statement.Go;
import jgo.compile.syntax.Statement.If;
import jgo.compile.syntax.Statement.Labeled;
import jgo.compile.syntax.Statement.Range;
import jgo.compile.syntax.Statement.Return;
import jgo.compile.syntax.Statement.Select;
import jgo.compile.syntax.Statement.Send;
import jgo.compile.syntax.Statement.Switch;
import jgo.compile.syntax.Statement.TypeSwitch;
import jgo.compile.syntax.Statement.Update;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Basic;
import jgo.compile.types.Builtin;
import jgo.compile.types.Channel;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import org.jspecify.annotations.Nullable;

/** Function bodies and the simpler statements. */
final class Statements extends Rules {
  Statements(Checker checker) {
    super(checker);
  }

  /** Checks a body. The current environment is the function's own. */
  void functionBody(Signature signature, Block body) {
    Environment surroundings = environment();
    FunctionBody function = new FunctionBody(checker, signature);
    surroundings.function = function;
    surroundings.openScope(body.position());
    Signatures.forEachNamed(signature, entity -> surroundings.scope.add(new Binding(entity)));
    list(body.statements());
    function.finish();
    if (!signature.results().isEmpty()
        && !new Termination(checker.result, function).terminates(body.statements())) {
      error(body.closePosition(), "missing return");
    }
  }

  void list(List<Statement> statements) {
    for (int i = 0; i < statements.size(); i++) {
      check(statements.get(i));
    }
  }

  void check(@Nullable Statement statement) {
    if (statement != null) {
      check(statement, null);
    }
  }

  private void check(Statement statement, @Nullable Name label) {
    switch (statement) {
      case Assign assign when assign.define() -> checker.assignments.define(assign);
      case Assign assign -> checker.assignments.assign(assign);
      case Evaluate evaluate -> evaluate(evaluate.expression());
      case If branch -> ifStatement(branch);
      case Return exit ->
          checker.assignments.results(exit, environment().function.signature.results());
      case Block block -> block(block);
      case Update update -> checker.assignments.update(update);
      case Declare declare -> declare.declarations().forEach(this::declaration);
      case Branch branch when branch.kind() == BranchKind.FALLTHROUGH ->
          error(branch.position(), "fallthrough statement out of place");
      case Branch branch -> environment().function.jump(branch);
      case For _, Range _, Switch _, TypeSwitch _, Select _ -> breakable(statement, label);
      case Labeled labeled -> {
        environment().function.label(labeled);
        check(labeled.body(), labeled.label());
      }
      case Send send -> send(send);
      case Go go -> laterCall("go", go.call());
      case Defer defer -> laterCall("defer", defer.call());
      case Empty _ -> {}
    }
  }

  private void declaration(Declaration declaration) {
    checker.declarations.local(declaration);
    if (!declaration.directives().isEmpty()) {
      checker.directives.noteLocal(declaration);
    }
  }

  void block(Block block) {
    environment().openScope(block.position());
    list(block.statements());
    environment().closeScope();
  }

  private void breakable(Statement statement, @Nullable Name label) {
    environment().function.enter(statement, label);
    environment().openScope(statement.position());
    switch (statement) {
      case Range loop -> checker.ranges.check(loop);
      case Switch choice -> checker.switches.expressionSwitch(choice);
      case TypeSwitch choice -> checker.switches.typeSwitch(choice);
      case Select select -> checker.switches.select(select);
      default -> forStatement((For) statement);
    }
    environment().closeScope();
    environment().function.leave();
  }

  private void forStatement(For loop) {
    check(loop.init());
    if (loop.condition() != null) {
      condition(loop.condition(), "for");
    }
    check(loop.post());
    block(loop.body());
  }

  private void ifStatement(If statement) {
    // Empty scopes would slow every lookup in a long chain of else ifs.
    boolean scoped = statement.init() != null;
    if (scoped) {
      environment().openScope(statement.position());
    }
    check(statement.init());
    condition(statement.condition(), "if");
    block(statement.then());
    check(statement.otherwise());
    if (scoped) {
      environment().closeScope();
    }
  }

  private void condition(Expression condition, String keyword) {
    Operand operand = value(condition);
    if (!operand.isInvalid() && !allBasic(operand.type, Basic::isBoolean)) {
      reject(operand, "non-boolean condition in %s statement", keyword);
    }
    checker.untyped.settleDefault(operand);
  }

  private void evaluate(Expression expression) {
    Operand operand = checker.expressions.any(expression);
    checker.generics.requireInstantiated(operand, null);
    if (operand.mode == Mode.BUILTIN) {
      reject(operand, "%s must be called", operand);
    } else if (operand.mode == Mode.TYPE) {
      reject(operand, "%s is not an expression", operand);
    } else if (!operand.isInvalid() && !hasEffect(Syntax.unparen(expression))) {
      reject(operand, "%s is not used", operand);
    }
  }

  private boolean hasEffect(Expression expression) {
    if (expression instanceof Call call) {
      return checker.result.useOf(call.function()) instanceof Builtin builtin
          ? Builtins.isStatement(builtin.kind())
          : checker.result.modeOf(call.function()) != Mode.TYPE;
    }
    return expression instanceof Unary unary && unary.operator() == Operator.RECEIVE;
  }

  private void laterCall(String keyword, Expression expression) {
    Operand operand = checker.expressions.any(expression);
    if (!(expression instanceof Call call)) {
      error(expression, "expression in %s must be function call", keyword);
    } else if (!operand.isInvalid() && !hasEffect(call)) {
      boolean conversion = checker.result.modeOf(call.function()) == Mode.TYPE;
      reject(
          operand,
          "%s %s %s",
          keyword,
          conversion ? "requires function call, not conversion" : "discards result of",
          operand);
    }
  }

  private void send(Send send) {
    Operand channel = value(send.channel());
    Operand sent = value(send.value());
    if (!channel.isInvalid() && !sent.isInvalid()) {
      Type element =
          checker.operators.channelElement(channel.position(), channel, Channel.Direction.SEND);
      if (element != null) {
        checker.assignability.assign(sent, element, "send");
      }
    }
  }
}
