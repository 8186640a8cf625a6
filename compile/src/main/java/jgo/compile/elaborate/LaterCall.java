package jgo.compile.elaborate;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Statement;
import jgo.compile.types.Basic;
import jgo.compile.types.Signature;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.Types;

/**
 * The call of a go or defer statement. The runtime takes a {@code func()}, so any other call has
 * its operands stored now and is made by a literal that captures them.
 */
final class LaterCall {
  private static final Signature NO_ARGUMENTS = new Signature(List.of(), List.of(), false);

  private final Bodies bodies;
  private final int position;
  private final List<Statement> into;
  private final List<Expression> evaluatedNow = new ArrayList<>();
  private final List<Expression> variables = new ArrayList<>();

  LaterCall(Bodies bodies, int position, List<Statement> into) {
    this.bodies = bodies;
    this.position = position;
    this.into = into;
  }

  void go(Expression call) {
    Expression function = asFunction(call, "go");
    into.add(new Statement.Go(position, function));
  }

  void defer(Expression call) {
    Expression function = asFunction(call, "defer");
    Frame frame = bodies.frame;
    if (frame.loop == null) {
      frame.defers = true;
      into.add(new Statement.Defer(position, function, frame.repetitionDepth > 0));
    } else {
      List<Expression> arguments =
          List.of(function, bodies.use(frame.loop.deferredCalls(), position));
      into.add(
          new Statement.Evaluate(
              new Expression.RuntimeCall(position, Tuple.EMPTY, "deferprocat", arguments)));
    }
  }

  private Expression asFunction(Expression call, String keyword) {
    if (call instanceof Expression.Sequence sequence) {
      into.addAll(sequence.statements());
      return asFunction(sequence.value(), keyword);
    }
    if (call instanceof Expression.Call(_, _, Expression function, _, _)
        && !(function instanceof Expression.Method)
        && Types.identical(Types.coreType(function.type()), NO_ARGUMENTS)) {
      return function;
    }
    Frame wrapper = bodies.frame.newWrapper(keyword);
    List<Statement> body = List.of(new Statement.Evaluate(postpone(call, wrapper)));
    return new Expression.FunctionLiteral(
        position, NO_ARGUMENTS, wrapper.finish(position, position, body));
  }

  /** Returns the call as the wrapper makes it, having added what evaluates its operands. */
  private Expression postpone(Expression call, Frame wrapper) {
    if (call instanceof Expression.BuiltinCall builtin) {
      List<Expression> arguments = arguments(builtin.arguments(), wrapper);
      return new Expression.BuiltinCall(
          call.position(), call.type(), builtin.builtin(), arguments, builtin.spread());
    }
    Expression.Call plain = (Expression.Call) call;
    Expression function = plain.function();
    if (function instanceof Expression.Method method) {
      Expression receiver = keep(method.receiver(), wrapper);
      function =
          new Expression.Method(
              method.position(), method.type(), receiver, method.pkg(), method.name());
    } else {
      function = keep(function, wrapper);
    }
    List<Expression> arguments = arguments(plain.arguments(), wrapper);
    if (function instanceof Expression.Method method
        && Types.isInterface(method.receiver().type())) {
      // Binding the method panics now if the interface is nil.
      into.add(new Statement.Evaluate(method));
    }
    return new Expression.Call(call.position(), call.type(), function, arguments, plain.spread());
  }

  private List<Expression> arguments(List<Expression> arguments, Frame wrapper) {
    boolean tuple = arguments.size() == 1 && arguments.getFirst().type() instanceof Tuple;
    List<Expression> kept =
        tuple ? List.of() : arguments.stream().map(each -> keep(each, wrapper)).toList();
    if (!variables.isEmpty()) {
      into.add(new Statement.Assign(position, variables, evaluatedNow));
    }
    if (!tuple) {
      return kept;
    }
    return bodies.store(arguments, position, into).stream()
        .map(local -> bodies.variables.use(wrapper, local, position))
        .toList();
  }

  private Expression keep(Expression operand, Frame wrapper) {
    switch (operand) {
      case Expression.Literal _,
          Expression.Zero _,
          Expression.FunctionName _,
          Expression.MethodName _ -> {
        return operand;
      }
      case Expression.Convert(int at, Type type, Expression pointer)
          when Types.basic(type) == Basic.UINTPTR
              && Types.basic(pointer.type()) == Basic.UNSAFE_POINTER -> {
        // It must stay a pointer until the call.
        return new Expression.Convert(at, type, keep(pointer, wrapper));
      }
      default -> {
        Local local = bodies.variables.temporary(bodies.frame, operand.type(), position);
        variables.add(new Expression.Define(position, local));
        evaluatedNow.add(operand);
        return bodies.variables.use(wrapper, local, position);
      }
    }
  }
}
