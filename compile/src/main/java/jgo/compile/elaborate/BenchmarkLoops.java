package jgo.compile.elaborate;

import java.util.List;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Statement;
import jgo.compile.types.Named;
import jgo.compile.types.Tuple;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the optimizer from removing what a benchmark measures. In the body of {@code for b.Loop()},
 * the results of calls and the variables that are assigned count as used.
 */
final class BenchmarkLoops {
  private BenchmarkLoops() {}

  static boolean isCondition(@Nullable Expression condition) {
    return condition instanceof Expression.Call(_, _, Expression.Method method, _, _)
        && method.name().equals("Loop")
        && Types.dereference(method.receiver().type()) instanceof Named named
        && named.name().equals("B")
        && named.pkg().path().equals("testing");
  }

  /** Adds a statement of such a body, and then the uses of what it computed. */
  static void add(Bodies bodies, Statement statement, List<Statement> into) {
    int position = statement.position();
    List<Expression> computed = List.of();
    if (statement instanceof Statement.Evaluate(Expression.Call call)
        && !call.type().equals(Tuple.EMPTY)) {
      computed = kept(bodies, call, into);
    } else if (statement instanceof Statement.Assign assign
        && assign.values().size() == 1
        && assign.values().getFirst() instanceof Expression.Call call) {
      computed = kept(bodies, call, into);
      into.add(new Statement.Assign(position, assign.targets(), computed));
    } else {
      into.add(statement);
      if (statement instanceof Statement.Assign assign) {
        computed = assign.targets();
      } else if (statement instanceof Statement.Update update) {
        computed = List.of(update.target());
      }
    }
    for (Expression value : computed) {
      Expression variable =
          value instanceof Expression.Define(_, Local local) ? bodies.use(local, position) : value;
      if (variable instanceof Expression.LocalVariable) {
        into.add(
            new Statement.Evaluate(
                new Expression.RuntimeCall(
                    position, Tuple.EMPTY, Expression.RuntimeCall.KEEP_ALIVE, List.of(variable))));
      }
    }
  }

  private static List<Expression> kept(Bodies bodies, Expression call, List<Statement> into) {
    return bodies.store(List.of(call), call.position(), into).stream()
        .map(local -> bodies.use(local, call.position()))
        .toList();
  }
}
