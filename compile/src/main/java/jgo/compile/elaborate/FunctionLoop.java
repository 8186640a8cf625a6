package jgo.compile.elaborate;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.constant.BoolConstant;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.Statement.Range;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Operator;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Basic;
import jgo.compile.types.Signature;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a loop over a function as a call of it with the body as a literal.
 *
 * <p>A state variable catches an iterator that calls the body when it must not. To jump out, the
 * body stores the number of its exit and returns false; the code after the call then makes the
 * jump.
 */
final class FunctionLoop {
  // The states, as the runtime numbers them for its messages.
  private static final int DONE = 0;
  private static final int READY = 1;
  private static final int RUNNING = 2;
  private static final int EXHAUSTED = 3;
  private static final int PANIC_SWALLOWED = 4;

  private final Bodies bodies;
  private final Range range;
  private final int position;
  private final Frame outer;
  private final Local state;
  private final Local exitTaken;
  private final List<Frame.Destination> exits = new ArrayList<>();
  private @Nullable Local deferredCalls;

  FunctionLoop(Bodies bodies, Range range) {
    this.bodies = bodies;
    this.range = range;
    this.position = range.position();
    this.outer = bodies.frame;
    this.state = bodies.variables.temporary(outer, Basic.INT, position);
    this.exitTaken = bodies.variables.temporary(outer, Basic.INT, position);
    state.setChangesAfterCapture();
    exitTaken.setChangesAfterCapture();
  }

  void elaborate(Expression iterator, Signature signature, List<Statement> into) {
    Type yieldType = signature.parameters().getFirst().type();
    Frame frame = outer.newRangeBody();
    frame.loop = this;
    Routine body = bodies.within(frame, () -> body((Signature) Types.coreType(yieldType)));
    if (deferredCalls != null) {
      Expression list = runtime("deferrangefunc", Universe.ANY);
      into.add(define(deferredCalls, list));
    }
    into.add(define(state, number(READY)));
    into.add(define(exitTaken, number(0)));
    Expression literal = new Expression.FunctionLiteral(position, yieldType, body);
    into.add(
        new Statement.Evaluate(
            new Expression.Call(position, Tuple.EMPTY, iterator, List.of(literal), false)));
    into.add(when(state, Operator.EQUAL, RUNNING, List.of(misuse(number(PANIC_SWALLOWED)))));
    into.add(set(state, EXHAUSTED));
    for (int i = 0; i < exits.size(); i++) {
      List<Statement> jump = new ArrayList<>();
      bodies.statements.jump(exits.get(i), position, jump);
      into.add(when(exitTaken, Operator.EQUAL, i + 1, jump));
    }
  }

  /** Adds what makes the body stop the loop and go on at a place outside it. */
  void leave(Frame.Destination destination, int at, List<Statement> into) {
    if (!exits.contains(destination)) {
      exits.add(destination);
    }
    into.add(set(exitTaken, exits.indexOf(destination) + 1));
    finish(DONE, at, into);
  }

  /** Returns the variable by which the body adds to the function's deferred calls. */
  Local deferredCalls() {
    if (outer.loop != null) {
      return outer.loop.deferredCalls();
    }
    if (deferredCalls == null) {
      outer.defers = true;
      deferredCalls = bodies.variables.temporary(outer, Universe.ANY, position);
    }
    return deferredCalls;
  }

  private Routine body(Signature yield) {
    Frame frame = bodies.frame;
    for (Variable parameter : yield.parameters()) {
      frame.parameters.add(bodies.variables.temporary(frame, parameter.type(), position));
    }
    frame.results.add(bodies.variables.temporary(frame, Basic.BOOL, position));
    List<Statement> body = new ArrayList<>();
    Local before = bodies.store(List.of(bodies.use(state, position)), position, body).getFirst();
    body.add(set(state, RUNNING));
    body.add(
        when(before, Operator.NOT_EQUAL, READY, List.of(misuse(bodies.use(before, position)))));
    List<Expression> targets = bodies.statements.targets(range.targets());
    if (!targets.isEmpty()) {
      List<Expression> values =
          frame.parameters.subList(0, targets.size()).stream()
              .map(parameter -> bodies.use(parameter, position))
              .toList();
      body.add(bodies.assign(position, targets, values));
    }
    int exit = bodies.statements.newBreak(range);
    int next = bodies.statements.newContinue(range);
    int end = range.body().closePosition();
    body.addAll(bodies.statements.list(range.body().statements()));
    body.add(new Statement.Label(end, next));
    finish(READY, end, body);
    body.add(new Statement.Label(end, exit));
    finish(DONE, end, body);
    return frame.finish(position, end, body);
  }

  private void finish(int newState, int at, List<Statement> into) {
    into.add(set(state, newState));
    Expression goOn = new Expression.Literal(at, Basic.BOOL, BoolConstant.of(newState == READY));
    into.add(new Statement.Return(at, List.of(goOn)));
  }

  private Statement misuse(Expression code) {
    return new Statement.Evaluate(runtime("panicrangestate", Tuple.EMPTY, code));
  }

  private Expression runtime(String name, Type result, Expression... arguments) {
    return new Expression.RuntimeCall(position, result, name, List.of(arguments));
  }

  private Statement when(Local variable, Operator test, int value, List<Statement> then) {
    Expression condition =
        new Expression.Binary(
            position, Basic.BOOL, test, bodies.use(variable, position), number(value));
    return new Statement.If(position, condition, then, List.of());
  }

  private Statement define(Local variable, Expression value) {
    return new Statement.Assign(
        position, List.of(new Expression.Define(position, variable)), List.of(value));
  }

  private Statement set(Local variable, int value) {
    return new Statement.Assign(
        position, List.of(bodies.use(variable, position)), List.of(number(value)));
  }

  private Expression number(int value) {
    return new Expression.Literal(position, Basic.INT, IntConstant.of(value));
  }
}
