package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.syntax.Expression.ArraySyntax;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.ChannelSyntax;
import jgo.compile.syntax.Expression.CompositeLiteral;
import jgo.compile.syntax.Expression.Element;
import jgo.compile.syntax.Expression.FunctionLiteral;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Index;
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
import org.jspecify.annotations.Nullable;

/** Parses expressions, by precedence climbing. */
final class ExpressionParser {
  private final Parser parser;
  private final Tokens in;

  ExpressionParser(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
  }

  Expression expression() {
    return binary(unary(), 0);
  }

  /** An expression inside brackets of some sort, where a brace cannot open a statement's block. */
  Expression enclosed() {
    boolean outer = in.inHeader;
    in.inHeader = false;
    Expression expression = expression();
    in.inHeader = outer;
    return expression;
  }

  List<Expression> list() {
    Expression first = expression();
    if (!in.at(Token.COMMA)) {
      return List.of(first);
    }
    List<Expression> list = new ArrayList<>(4);
    list.add(first);
    while (in.skip(Token.COMMA)) {
      list.add(expression());
    }
    return list;
  }

  /**
   * What follows "type T[" when it starts with a name. A bracket after the name starts a
   * constraint, since no index expression is constant.
   */
  Expression lengthOrTypeParameter() {
    Name name = in.name();
    if (in.at(Token.LEFT_BRACKET)) {
      return name;
    }
    boolean outer = in.inHeader;
    in.inHeader = false;
    Expression expression = binary(suffixes(name), 0);
    in.inHeader = outer;
    return expression;
  }

  private Expression binary(Expression first, int looserThan) {
    Expression left = first;
    int length = 0;
    while ((in.at(Token.OPERATOR) || in.at(Token.STAR))
        && in.scanner.operator.precedence() > looserThan) {
      in.checkChain(++length);
      Operator operator = in.scanner.operator;
      int position = in.position();
      in.next();
      Expression right = binary(unary(), operator.precedence());
      left = new Binary(in.id(), position, operator, left, right);
    }
    return left;
  }

  private Expression unary() {
    in.descend();
    int position = in.position();
    Operator operator = unaryOperator();
    Expression result;
    if (operator == null) {
      result = suffixes(operand());
    } else {
      in.next();
      Expression operand = unary();
      result =
          operator == Operator.RECEIVE && operand instanceof ChannelSyntax channel
              ? receiveOnly(position, channel)
              : new Unary(in.id(), position, operator, operand);
    }
    in.ascend();
    return result;
  }

  private @Nullable Operator unaryOperator() {
    return switch (in.token()) {
      case STAR -> Operator.STAR;
      case ARROW -> Operator.RECEIVE;
      case OPERATOR ->
          switch (in.scanner.operator) {
            case ADD -> Operator.PLUS;
            case SUBTRACT -> Operator.NEGATE;
            case XOR -> Operator.COMPLEMENT;
            case AND -> Operator.ADDRESS;
            case NOT, TILDE -> in.scanner.operator;
            default -> null;
          };
      default -> null;
    };
  }

  /** Gives a leading arrow to a channel type, which passes its own arrow on to its element. */
  private Expression receiveOnly(int position, ChannelSyntax channel) {
    Expression element = channel.element();
    if (!channel.sends()) {
      in.syntaxError("unexpected <-, expected chan");
    } else if (!channel.receives()) {
      if (element instanceof ChannelSyntax inner) {
        element = receiveOnly(inner.position(), inner);
      } else {
        in.syntaxError("unexpected " + SyntaxPrinter.print(element) + ", expected chan");
      }
    }
    return new ChannelSyntax(channel.id(), position, false, true, element);
  }

  private Expression operand() {
    int position = in.position();
    return switch (in.token()) {
      case NAME -> in.name();
      case LITERAL -> in.literal();
      case LEFT_PAREN -> {
        in.next();
        Expression inner = enclosed();
        in.expect(Token.RIGHT_PAREN);
        yield new Parenthesized(in.id(), position, inner);
      }
      case FUNC -> {
        FunctionSyntax type = parser.types.functionType();
        yield in.at(Token.LEFT_BRACE)
            ? new FunctionLiteral(in.id(), position, type, parser.statements.functionBody())
            : type;
      }
      case LEFT_BRACKET, CHAN, MAP, STRUCT, INTERFACE -> parser.types.type();
      default -> {
        Expression bad = in.bad();
        in.unexpected(", expected expression");
        in.recover(Token.RIGHT_PAREN, Token.RIGHT_BRACKET, Token.RIGHT_BRACE);
        yield bad;
      }
    };
  }

  private Expression suffixes(Expression operand) {
    Expression result = operand;
    for (int length = 0; ; length++) {
      in.checkChain(length);
      if (in.at(Token.DOT)) {
        result = selection(result);
      } else if (in.at(Token.LEFT_PAREN)) {
        result = call(result);
      } else if (in.at(Token.LEFT_BRACKET)) {
        result = indexOrSlice(result);
      } else if (in.at(Token.LEFT_BRACE) && isLiteralType(Syntax.unparen(result))) {
        if (result instanceof Parenthesized) {
          in.syntaxError("cannot parenthesize type in composite literal");
        }
        result = compositeLiteral(result);
      } else {
        return result;
      }
    }
  }

  private boolean isLiteralType(Expression type) {
    return switch (type) {
      case Name _, Selector _ -> !in.inHeader;
      case Index index -> !in.inHeader && !isValue(index);
      case ArraySyntax _, SliceSyntax _, StructSyntax _, MapSyntax _ -> true;
      default -> false;
    };
  }

  /** Whether the expression's form alone shows that it is no type. */
  private static boolean isValue(Expression expression) {
    return switch (expression) {
      case Literal _, CompositeLiteral _, FunctionLiteral _, Slicing _, TypeAssertion _ -> true;
      case Call _, Binary _ -> true;
      case Unary unary -> unary.operator() != Operator.STAR || isValue(unary.operand());
      case Parenthesized parenthesized -> isValue(parenthesized.inner());
      case Index index ->
          isValue(index.operand())
              || index.indices().size() == 1 && isValue(index.indices().getFirst());
      default -> false;
    };
  }

  private Expression selection(Expression operand) {
    int position = in.position();
    in.next();
    if (in.at(Token.NAME)) {
      return new Selector(in.id(), position, operand, in.name());
    }
    if (in.skip(Token.LEFT_PAREN)) {
      Expression type = in.skip(Token.TYPE) ? null : parser.types.type();
      in.expect(Token.RIGHT_PAREN);
      return new TypeAssertion(in.id(), position, operand, type);
    }
    in.unexpected(", expected name or (");
    in.recover(Token.SEMICOLON, Token.RIGHT_PAREN);
    return operand;
  }

  private Expression call(Expression function) {
    int position = in.position();
    in.next();
    List<Expression> arguments = new ArrayList<>(3);
    boolean spread = false;
    boolean intact = true;
    while (intact && !spread && in.before(Token.RIGHT_PAREN)) {
      arguments.add(enclosed());
      spread = in.skip(Token.ELLIPSIS);
      intact = in.separator(Token.COMMA, Token.RIGHT_PAREN, "argument list");
    }
    in.close(Token.RIGHT_PAREN, intact);
    return new Call(in.id(), position, function, arguments, spread);
  }

  private Expression indexOrSlice(Expression operand) {
    int position = in.position();
    in.next();
    Expression low = null;
    if (in.at(Token.RIGHT_BRACKET)) {
      in.unexpected(", expected operand");
      low = in.bad();
    } else if (!in.at(Token.COLON)) {
      low = enclosed();
    }
    if (in.at(Token.COMMA) || in.at(Token.RIGHT_BRACKET)) {
      List<Expression> indices = parser.types.moreTypes(low);
      in.expect(Token.RIGHT_BRACKET);
      return new Index(in.id(), position, operand, indices);
    }
    if (!in.skip(Token.COLON)) {
      in.unexpected(", expected comma, : or ]");
      in.recover(Token.COMMA, Token.COLON, Token.RIGHT_BRACKET);
    }
    Expression high = in.at(Token.COLON) || in.at(Token.RIGHT_BRACKET) ? null : enclosed();
    Expression max = null;
    if (in.at(Token.COLON)) {
      high = high != null ? high : missingIndex("middle");
      in.next();
      max = in.at(Token.RIGHT_BRACKET) ? missingIndex("final") : enclosed();
    }
    in.expect(Token.RIGHT_BRACKET);
    return new Slicing(in.id(), position, operand, low, high, max);
  }

  private Expression missingIndex(String which) {
    in.error(in.position(), which + " index required in 3-index slice");
    return in.bad();
  }

  private Expression compositeLiteral(@Nullable Expression type) {
    int position = in.position();
    in.descend();
    in.next();
    List<Element> elements = new ArrayList<>();
    boolean intact = true;
    while (intact && in.before(Token.RIGHT_BRACE)) {
      Expression first = element();
      elements.add(in.skip(Token.COLON) ? new Element(first, element()) : new Element(null, first));
      intact = in.separator(Token.COMMA, Token.RIGHT_BRACE, "composite literal");
    }
    in.ascend();
    int close = in.close(Token.RIGHT_BRACE, intact);
    return new CompositeLiteral(in.id(), position, type, elements, close);
  }

  private Expression element() {
    return in.at(Token.LEFT_BRACE) ? compositeLiteral(null) : enclosed();
  }
}
