package jgo.compile.elaborate;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Mode;
import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.Declaration;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Block;
import jgo.compile.syntax.Statement.Branch;
import jgo.compile.syntax.Statement.CaseClause;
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
import jgo.compile.syntax.Statement.SelectClause;
import jgo.compile.syntax.Statement.Send;
import jgo.compile.syntax.Statement.Switch;
import jgo.compile.syntax.Statement.TypeSwitch;
import jgo.compile.syntax.Statement.Update;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Statement;
import jgo.compile.tree.Trees;
import jgo.compile.types.Basic;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Elaborates statements. */
final class Statements {
  /** From this language version on, each iteration of a loop has its own variables. */
  private static final int FRESH_LOOP_VARIABLES = 22;

  private final Bodies bodies;
  private final CheckedPackage checked;
  private final Expressions expressions;

  /** Where a break leaves each statement for, and where a goto finds each labeled one. */
  private final Map<jgo.compile.syntax.Statement, Frame.Destination> exits =
      new IdentityHashMap<>();

  private final Map<jgo.compile.syntax.Statement, Frame.Destination> continuations =
      new IdentityHashMap<>();
  private Frame.@Nullable Destination nextClause;

  Statements(Bodies bodies) {
    this.bodies = bodies;
    this.checked = bodies.checked;
    this.expressions = bodies.expressions;
  }

  List<Statement> list(List<jgo.compile.syntax.Statement> sources) {
    for (var source : sources) {
      for (var inner = source; inner instanceof Labeled labeled; inner = labeled.body()) {
        exits.put(labeled, bodies.frame.newLabel());
      }
    }
    List<Statement> list = new ArrayList<>(sources.size());
    sources.forEach(source -> add(source, list));
    return list;
  }

  /** Adds a jump, which from the body of a loop over a function may have to leave the routine. */
  void jump(Frame.Destination destination, int position, List<Statement> into) {
    if (destination.frame() != bodies.frame) {
      bodies.frame.loop.leave(destination, position, into);
    } else if (destination.label() == Statement.NO_LABEL) {
      into.add(new Statement.Return(position, List.of()));
    } else {
      into.add(new Statement.Jump(position, destination.label()));
    }
  }

  int newBreak(jgo.compile.syntax.Statement statement) {
    return exits.computeIfAbsent(statement, _ -> bodies.frame.newLabel()).label();
  }

  int newContinue(jgo.compile.syntax.Statement loop) {
    return continuations.computeIfAbsent(loop, _ -> bodies.frame.newLabel()).label();
  }

  private void add(jgo.compile.syntax.@Nullable Statement source, List<Statement> into) {
    int outer = bodies.frame.scopeEnd;
    bodies.frame.scopeEnd = scopeEnd(source, outer);
    translate(source, into);
    bodies.frame.scopeEnd = outer;
  }

  private static int scopeEnd(jgo.compile.syntax.@Nullable Statement source, int otherwise) {
    return switch (source) {
      case Block block -> block.closePosition();
      case If choice -> scopeEnd(choice.otherwise(), choice.then().closePosition());
      case For loop -> loop.body().closePosition();
      case Range range -> range.body().closePosition();
      case Switch choice -> choice.closePosition();
      case TypeSwitch choice -> choice.closePosition();
      case Select select -> select.closePosition();
      case null, default -> otherwise;
    };
  }

  /** Enters the scope of a clause, which ends where the next one starts. */
  private <C> void enterClause(List<C> clauses, int index, ToIntFunction<C> start, int close) {
    bodies.frame.scopeEnd =
        index + 1 < clauses.size() ? start.applyAsInt(clauses.get(index + 1)) : close - 1;
  }

  private void translate(jgo.compile.syntax.@Nullable Statement source, List<Statement> into) {
    switch (source) {
      case null -> {}
      case Empty _ -> {}
      case Block block -> into.addAll(list(block.statements()));
      case Declare declare -> declare.declarations().forEach(each -> declare(each, into));
      case Evaluate evaluate ->
          addSimple(new Statement.Evaluate(expressions.of(evaluate.expression())), into);
      case Send send ->
          into.add(
              new Statement.Send(
                  send.position(), expressions.of(send.channel()), expressions.of(send.value())));
      case Assign assign ->
          addSimple(assign(assign.position(), assign.targets(), assign.values()), into);
      case Update update -> addSimple(update(update), into);
      case Labeled labeled -> {
        bodies.frame.repetitionDepth++;
        into.add(new Statement.Label(labeled.position(), newBreak(labeled)));
        add(labeled.body(), into);
      }
      case Branch branch -> jump(destinationOf(branch), branch.position(), into);
      case Go go -> new LaterCall(bodies, go.position(), into).go(expressions.of(go.call()));
      case Defer defer ->
          new LaterCall(bodies, defer.position(), into).defer(expressions.of(defer.call()));
      case Return exit -> leave(exit, into);
      case If choice -> choose(choice, into);
      case For loop -> loop(loop, into);
      case Range range -> range(range, into);
      case Switch choice -> switchOnValue(choice, into);
      case TypeSwitch choice -> switchOnType(choice, into);
      case Select select -> {
        int exit = newBreak(select);
        List<Statement.Communication> cases = new ArrayList<>();
        for (SelectClause clause : select.clauses()) {
          enterClause(
              select.clauses(), cases.size(), SelectClause::position, select.closePosition());
          cases.add(communication(clause));
        }
        into.add(new Statement.Select(select.position(), cases, exit));
      }
    }
  }

  private void addSimple(Statement statement, List<Statement> into) {
    if (bodies.frame.benchmarked) {
      BenchmarkLoops.add(bodies, statement, into);
    } else {
      into.add(statement);
    }
  }

  private Frame.Destination destinationOf(Branch branch) {
    return switch (branch.kind()) {
      case BREAK, GOTO -> exits.get(checked.targetOf(branch));
      case CONTINUE -> continuations.get(checked.targetOf(branch));
      case FALLTHROUGH -> nextClause;
    };
  }

  private void declare(Declaration declaration, List<Statement> into) {
    if (!(declaration instanceof Declaration.VarSpec spec)) {
      return;
    }
    if (!spec.values().isEmpty()) {
      into.add(assign(spec.position(), spec.names(), spec.values()));
      return;
    }
    for (Name name : spec.names()) {
      if (expressions.target(name) instanceof Expression.Define(int position, Local local)) {
        into.add(new Statement.Declare(position, local));
      }
    }
  }

  private Statement assign(
      int position,
      List<? extends jgo.compile.syntax.Expression> targets,
      List<jgo.compile.syntax.Expression> values) {
    return bodies.assign(position, targets(targets), expressions.list(values));
  }

  List<Expression> targets(List<? extends jgo.compile.syntax.Expression> targets) {
    return targets.stream().map(expressions::target).toList();
  }

  private Statement update(Update update) {
    Expression target = expressions.of(update.target());
    Expression value =
        update.value() == null
            ? new Expression.Literal(update.position(), target.type(), IntConstant.ONE)
            : expressions.count(update.value());
    bodies.variables.assigned(target);
    return new Statement.Update(
        update.position(), Expressions.operator(update.operator()), target, value);
  }

  private void leave(Return exit, List<Statement> into) {
    int position = exit.position();
    List<Expression> values = expressions.list(exit.results());
    Frame function = bodies.frame.function();
    if (function == bodies.frame) {
      into.add(new Statement.Return(position, values));
      return;
    }
    List<Expression> results =
        function.results.stream().map(result -> bodies.use(result, position)).toList();
    if (!values.isEmpty()) {
      into.add(new Statement.Assign(position, results, values));
    }
    jump(new Frame.Destination(function, Statement.NO_LABEL), position, into);
  }

  private void choose(If choice, List<Statement> into) {
    add(choice.init(), into);
    if (checked.constantOf(choice.condition()) instanceof BoolConstant(boolean holds)) {
      add(holds ? choice.then() : choice.otherwise(), into);
      return;
    }
    Expression condition = expressions.of(choice.condition());
    List<Statement> then = new ArrayList<>();
    add(choice.then(), then);
    List<Statement> otherwise = new ArrayList<>();
    if (choice.otherwise() instanceof If next) {
      // Its scope ends where this one does.
      choose(next, otherwise);
    } else {
      add(choice.otherwise(), otherwise);
    }
    into.add(new Statement.If(choice.position(), condition, then, otherwise));
  }

  private void loop(For loop, List<Statement> into) {
    boolean benchmarked = bodies.frame.benchmarked;
    bodies.frame.benchmarked = false;
    add(loop.init(), into);
    if (loop.condition() != null
        && checked.constantOf(loop.condition()) instanceof BoolConstant(boolean holds)
        && !holds) {
      bodies.frame.benchmarked = benchmarked;
      return;
    }
    bodies.frame.repetitionDepth++;
    List<Local> fresh = new ArrayList<>();
    if (loop.init() instanceof Assign && bodies.languageVersion >= FRESH_LOOP_VARIABLES) {
      for (Expression target : ((Statement.Assign) into.getLast()).targets()) {
        if (target instanceof Expression.Define(_, Local local)) {
          fresh.add(bodies.variables.place(bodies.frame, local));
        }
      }
    }
    int exit = newBreak(loop);
    int next = newContinue(loop);
    Expression condition = expressions.optional(loop.condition());
    List<Statement> post = new ArrayList<>();
    add(loop.post(), post);
    bodies.frame.benchmarked = benchmarked || BenchmarkLoops.isCondition(condition);
    List<Statement> body = loopBody(loop.body());
    bodies.frame.benchmarked = benchmarked;
    bodies.frame.repetitionDepth--;
    into.add(new Statement.Loop(loop.position(), fresh, condition, post, body, exit, next));
  }

  private void range(Range range, List<Statement> into) {
    Expression operand = expressions.of(range.operand());
    if (Types.coreType(operand.type()) instanceof Signature iterator) {
      new FunctionLoop(bodies, range).elaborate(operand, iterator, into);
      return;
    }
    bodies.frame.repetitionDepth++;
    List<Expression> targets = new ArrayList<>(targets(range.targets()));
    if (bodies.languageVersion < FRESH_LOOP_VARIABLES) {
      targets.replaceAll(target -> shared(target, into));
    }
    while (targets.size() < 2) {
      targets.add(new Expression.Blank(range.position()));
    }
    targets.forEach(bodies.variables::assigned);
    boolean evaluated = !(targets.getLast() instanceof Expression.Blank) || hasEffects(operand);
    int exit = newBreak(range);
    int next = newContinue(range);
    List<Statement> body = loopBody(range.body());
    bodies.frame.repetitionDepth--;
    into.add(
        new Statement.Range(
            range.position(),
            targets.get(0),
            targets.get(1),
            operand,
            evaluated,
            body,
            exit,
            next));
  }

  /** The body's scope is inside that of the loop's own variables. */
  private List<Statement> loopBody(Block body) {
    bodies.frame.scopeEnd = body.closePosition() - 1;
    return list(body.statements());
  }

  /** Moves the declaration of a loop's variable in front of the loop. */
  private Expression shared(Expression target, List<Statement> into) {
    if (!(target instanceof Expression.Define(int position, Local local))) {
      return target;
    }
    local.setChangesAfterCapture();
    into.add(new Statement.Declare(position, local));
    return bodies.use(local, position);
  }

  private static boolean hasEffects(Expression operand) {
    List<Expression> all = new ArrayList<>();
    Trees.forEachExpression(operand, all::add);
    return all.stream()
        .anyMatch(
            part ->
                part instanceof Expression.Call
                    || part instanceof Expression.BuiltinCall
                    || part instanceof Expression.Receive);
  }

  private void switchOnValue(Switch choice, List<Statement> into) {
    add(choice.init(), into);
    Expression tag = expressions.optional(choice.tag());
    int exit = newBreak(choice);
    // All tests run before any body, so the closures in them are met first.
    List<List<Expression>> tests =
        choice.clauses().stream().map(clause -> expressions.list(clause.cases())).toList();
    Frame.Destination outer = nextClause;
    Frame.Destination start = bodies.frame.newLabel();
    List<Statement.Case> cases = new ArrayList<>();
    for (CaseClause clause : choice.clauses()) {
      enterClause(choice.clauses(), cases.size(), CaseClause::position, choice.closePosition());
      nextClause = bodies.frame.newLabel();
      List<Expression> values = tests.get(cases.size());
      cases.add(new Statement.Case(clause.position(), values, start.label(), list(clause.body())));
      start = nextClause;
    }
    nextClause = outer;
    into.add(new Statement.Switch(choice.position(), tag, cases, exit));
  }

  private void switchOnType(TypeSwitch choice, List<Statement> into) {
    add(choice.init(), into);
    Expression operand = expressions.of(choice.operand());
    int exit = newBreak(choice);
    List<Statement.TypeCase> cases = new ArrayList<>();
    for (CaseClause clause : choice.clauses()) {
      List<Type> types =
          clause.cases().stream()
              .map(
                  each ->
                      checked.modeOf(each) == Mode.NIL ? Basic.UNTYPED_NIL : checked.typeOf(each))
              .toList();
      enterClause(choice.clauses(), cases.size(), CaseClause::position, choice.closePosition());
      Variable bound = checked.variableOf(clause);
      Local local = bound == null ? null : bodies.variables.declare(bodies.frame, bound);
      cases.add(new Statement.TypeCase(clause.position(), types, local, list(clause.body())));
    }
    into.add(new Statement.TypeSwitch(choice.position(), operand, cases, exit));
  }

  private Statement.Communication communication(SelectClause clause) {
    Expression channel = null;
    Expression sent = null;
    List<Expression> targets = List.of();
    switch (clause.operation()) {
      case Send send -> {
        channel = expressions.of(send.channel());
        sent = expressions.of(send.value());
      }
      case Evaluate receive -> channel = channelOf(receive.expression());
      case Assign receive -> {
        channel = channelOf(receive.values().getFirst());
        targets = targets(receive.targets());
        // The operands of later clauses, closures among them, are evaluated before this assigns.
        bodies.frame.repetitionDepth++;
        targets.forEach(bodies.variables::assigned);
        bodies.frame.repetitionDepth--;
      }
      case null, default -> {}
    }
    return new Statement.Communication(
        clause.position(), channel, sent, targets, list(clause.body()));
  }

  private Expression channelOf(jgo.compile.syntax.Expression receive) {
    return ((Expression.Receive) expressions.of(receive)).channel();
  }
}
