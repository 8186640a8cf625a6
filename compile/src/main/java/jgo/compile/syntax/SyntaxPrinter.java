package jgo.compile.syntax;

import java.util.List;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression.ArraySyntax;
import jgo.compile.syntax.Expression.BadExpression;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.ChannelSyntax;
import jgo.compile.syntax.Expression.CompositeLiteral;
import jgo.compile.syntax.Expression.Ellipsis;
import jgo.compile.syntax.Expression.Entry;
import jgo.compile.syntax.Expression.FunctionLiteral;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.InterfaceSyntax;
import jgo.compile.syntax.Expression.Literal;
import jgo.compile.syntax.Expression.MapSyntax;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Expression.SliceSyntax;
import jgo.compile.syntax.Expression.Slicing;
import jgo.compile.syntax.Expression.StructSyntax;
import jgo.compile.syntax.Expression.TypeAssertion;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Send;
import jgo.compile.syntax.Statement.Update;
import org.jspecify.annotations.Nullable;

/** Spells syntax on one line for messages, with the insides of braces left out. */
public final class SyntaxPrinter {
  private SyntaxPrinter() {}

  public static String print(Expression expression) {
    return switch (expression) {
      case Name name -> name.text();
      case Literal literal -> new StringConstant(literal.text()).text();
      case CompositeLiteral literal ->
          optional(literal.type()) + (literal.elements().isEmpty() ? "{}" : "{…}");
      case FunctionLiteral literal ->
          print(literal.type()) + (literal.body().statements().isEmpty() ? " {}" : " {…}");
      case Parenthesized parenthesized -> "(" + print(parenthesized.inner()) + ")";
      case Selector selector -> print(selector.operand()) + "." + selector.member().text();
      case Index index -> print(index.operand()) + "[" + print(index.indices()) + "]";
      case Slicing(_, _, var operand, var low, var high, var max) ->
          print(operand)
              + "["
              + optional(low)
              + ":"
              + optional(high)
              + (max == null ? "" : ":" + print(max))
              + "]";
      case TypeAssertion(_, _, var operand, var type) ->
          print(operand) + ".(" + (type == null ? "type" : print(type)) + ")";
      case Call call ->
          print(call.function()) + "(" + print(call.arguments()) + (call.spread() ? "...)" : ")");
      case Unary unary -> unary.operator() + print(unary.operand());
      case Binary binary ->
          print(binary.left()) + " " + binary.operator() + " " + print(binary.right());
      case ArraySyntax(_, _, var length, var element) ->
          "[" + (length == null ? "..." : print(length)) + "]" + print(element);
      case SliceSyntax slice -> "[]" + print(slice.element());
      case Ellipsis ellipsis -> "..." + print(ellipsis.element());
      case MapSyntax map -> "map[" + print(map.key()) + "]" + print(map.element());
      case ChannelSyntax(_, _, boolean sends, boolean receives, var element) ->
          (sends ? "" : "<-") + "chan" + (receives ? " " : "<- ") + print(element);
      case StructSyntax struct -> "struct{" + entries(struct.fields(), "; ") + "}";
      case InterfaceSyntax literal ->
          "interface{"
              + String.join("; ", literal.elements().stream().map(SyntaxPrinter::element).toList())
              + "}";
      case FunctionSyntax function -> "func" + signature(function);
      case BadExpression _ -> "<bad expr>";
    };
  }

  public static String print(List<Expression> expressions) {
    return String.join(", ", expressions.stream().map(SyntaxPrinter::print).toList());
  }

  /** Spells a simple statement. */
  static String print(Statement statement) {
    return switch (statement) {
      case Assign assign ->
          print(assign.targets()) + (assign.define() ? " := " : " = ") + print(assign.values());
      case Update(_, var operator, var target, var value) ->
          print(target)
              + (value == null ? "" + operator + operator : " " + operator + "= " + print(value));
      case Send send -> print(send.channel()) + " <- " + print(send.value());
      default -> "statement";
    };
  }

  private static String optional(@Nullable Expression expression) {
    return expression == null ? "" : print(expression);
  }

  private static String element(Entry entry) {
    return entry.name() != null && entry.type() instanceof FunctionSyntax method
        ? entry.name().text() + signature(method)
        : print(entry.type());
  }

  private static String signature(FunctionSyntax function) {
    List<Entry> results = function.results();
    String parameters = "(" + entries(function.parameters(), ", ") + ")";
    if (results.isEmpty()) {
      return parameters;
    }
    boolean bare = results.size() == 1 && results.getFirst().name() == null;
    return parameters + (bare ? " " + entries(results, "") : " (" + entries(results, ", ") + ")");
  }

  private static String entries(List<Entry> entries, String separator) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      boolean last = i + 1 == entries.size();
      out.append(entry.name() == null ? "" : entry.name().text());
      if (!last && entries.get(i + 1).type() == entry.type()) {
        out.append(", ");
      } else {
        out.append(entry.name() == null ? "" : " ").append(print(entry.type()));
        out.append(entry.tag() == null ? "" : " " + print(entry.tag()))
            .append(last ? "" : separator);
      }
    }
    return out.toString();
  }
}
