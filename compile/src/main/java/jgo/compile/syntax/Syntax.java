package jgo.compile.syntax;

import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.CompositeLiteral;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Expression.Slicing;
import jgo.compile.syntax.Expression.TypeAssertion;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Evaluate;
import jgo.compile.syntax.Statement.Labeled;
import jgo.compile.syntax.Statement.Send;
import jgo.compile.syntax.Statement.Update;

/** Small questions about syntax trees. */
public final class Syntax {
  private Syntax() {}

  /** The expression without the parentheses around it. */
  public static Expression unparen(Expression expression) {
    Expression inner = expression;
    while (inner instanceof Parenthesized parenthesized) {
      inner = parenthesized.inner();
    }
    return inner;
  }

  /** Whether the expression is {@code _}, perhaps in parentheses. */
  public static boolean isBlank(Expression expression) {
    return unparen(expression) instanceof Name name && name.isBlank();
  }

  /** The position of the expression's first token. */
  public static int start(Expression expression) {
    Expression first = expression;
    while (true) {
      Expression left =
          switch (first) {
            case Binary binary -> binary.left();
            case Call call -> call.function();
            case Selector selector -> selector.operand();
            case Index index -> index.operand();
            case Slicing slicing -> slicing.operand();
            case TypeAssertion assertion -> assertion.operand();
            case CompositeLiteral literal -> literal.type();
            default -> null;
          };
      if (left == null) {
        return first.position();
      }
      first = left;
    }
  }

  /** The position of the statement's first token. */
  public static int start(Statement statement) {
    return switch (statement) {
      case Evaluate evaluate -> start(evaluate.expression());
      case Send send -> start(send.channel());
      case Assign assign -> start(assign.targets().getFirst());
      case Update update -> start(update.target());
      case Labeled labeled -> labeled.label().position();
      default -> statement.position();
    };
  }

  /** The statement under any labels. */
  public static Statement unlabel(Statement statement) {
    Statement inner = statement;
    while (inner instanceof Labeled labeled) {
      inner = labeled.body();
    }
    return inner;
  }
}
