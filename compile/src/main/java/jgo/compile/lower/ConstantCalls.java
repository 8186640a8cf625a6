package jgo.compile.lower;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.constant.StringConstant;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Operator;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Works out calls such as {@code errors.New("x")}, whose arguments are constants and whose function
 * only returns a literal. The variable that such a call initialises is then data, which costs
 * nothing at start-up and which the linker drops if it is unused.
 */
final class ConstantCalls {
  private final Map<Local, Expression> arguments = new IdentityHashMap<>();

  private ConstantCalls() {}

  /** Returns an expression with the value of a call of a routine, or null if none is known. */
  static @Nullable Expression evaluate(Expression.Call call, Routine callee) {
    if (callee.body().size() != 1
        || !(callee.body().getFirst() instanceof Statement.Return(_, List<Expression> values))
        || values.size() != 1
        || call.arguments().size() != callee.parameters().size()) {
      return null;
    }
    ConstantCalls constants = new ConstantCalls();
    for (Local parameter : callee.parameters()) {
      Expression argument = call.arguments().get(constants.arguments.size());
      if (!(argument instanceof Expression.Literal)
          || !Types.identical(argument.type(), parameter.type())) {
        return null;
      }
      constants.arguments.put(parameter, argument);
    }
    Expression result = constants.substitute(values.getFirst());
    return result == null ? null : new Expression.Convert(call.position(), call.type(), result);
  }

  private @Nullable Expression substitute(Expression expression) {
    switch (expression) {
      case Expression.Literal _, Expression.Zero _ -> {
        return expression;
      }
      case Expression.LocalVariable(_, Local local) -> {
        return arguments.get(local);
      }
      case Expression.Binary sum when sum.operator() == Operator.ADD -> {
        return substitute(sum.left()) instanceof Expression.Literal(_, _, StringConstant left)
                && substitute(sum.right()) instanceof Expression.Literal(_, _, StringConstant right)
            ? new Expression.Literal(sum.position(), sum.type(), left.plus(right))
            : null;
      }
      case Expression.AddressOf(int position, Type type, Expression.Composite literal) -> {
        Expression operand = substitute(literal);
        return operand == null ? null : new Expression.AddressOf(position, type, operand);
      }
      case Expression.Composite(int position, Type type, List<Expression.Element> elements) -> {
        List<Expression.Element> known = new ArrayList<>();
        for (Expression.Element element : elements) {
          if (!(substitute(element.value()) instanceof Expression value)) {
            return null;
          }
          known.add(new Expression.Element(element.index(), value));
        }
        return new Expression.Composite(position, type, known);
      }
      default -> {
        return null;
      }
    }
  }
}
