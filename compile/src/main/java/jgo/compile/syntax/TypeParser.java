package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.compile.syntax.Expression.ArraySyntax;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.ChannelSyntax;
import jgo.compile.syntax.Expression.Ellipsis;
import jgo.compile.syntax.Expression.Entry;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.InterfaceSyntax;
import jgo.compile.syntax.Expression.Literal;
import jgo.compile.syntax.Expression.LiteralKind;
import jgo.compile.syntax.Expression.MapSyntax;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Expression.SliceSyntax;
import jgo.compile.syntax.Expression.StructSyntax;
import jgo.compile.syntax.Expression.Unary;
import org.jspecify.annotations.Nullable;

/** Parses types, and the lists of fields and parameters inside them. */
final class TypeParser {
  /** An item of a parameter list, before its neighbours show whether a lone name is a type. */
  private record Item(int position, @Nullable Name name, @Nullable Expression type) {}

  private final Parser parser;
  private final Tokens in;

  TypeParser(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
  }

  Expression type() {
    Expression type = optionalType();
    if (type == null) {
      type = in.bad();
      in.unexpected(", expected type");
      in.recover(
          Token.COMMA,
          Token.COLON,
          Token.SEMICOLON,
          Token.RIGHT_PAREN,
          Token.RIGHT_BRACKET,
          Token.RIGHT_BRACE);
    }
    return type;
  }

  @Nullable Expression optionalType() {
    if (in.at(Token.NAME)) {
      return typeName(in.name());
    }
    if (!in.token().beginsType()) {
      return null;
    }
    in.descend();
    Expression type = in.at(Token.FUNC) ? functionType() : typeLiteral();
    in.ascend();
    return type;
  }

  private Expression typeLiteral() {
    int position = in.position();
    Token first = in.token();
    in.next();
    return switch (first) {
      case STAR -> new Unary(in.id(), position, Operator.STAR, type());
      case LEFT_BRACKET -> afterBracket(position, null);
      case STRUCT -> structType(position);
      case INTERFACE -> interfaceType(position);
      case CHAN ->
          new ChannelSyntax(in.id(), position, true, !in.skip(Token.ARROW), channelElement());
      case ARROW -> {
        in.expect(Token.CHAN);
        yield new ChannelSyntax(in.id(), position, false, true, channelElement());
      }
      case MAP -> {
        in.expect(Token.LEFT_BRACKET);
        Expression key = type();
        in.expect(Token.RIGHT_BRACKET);
        yield new MapSyntax(in.id(), position, key, type());
      }
      default -> {
        Expression inner = type();
        in.expect(Token.RIGHT_PAREN);
        yield new Parenthesized(in.id(), position, inner);
      }
    };
  }

  private Expression channelElement() {
    Expression element = optionalType();
    if (element == null) {
      in.syntaxError("missing channel element type");
      return in.bad();
    }
    return element;
  }

  /** The rest of an array or slice type, whose length may have been read already. */
  Expression afterBracket(int position, @Nullable Expression knownLength) {
    Expression length = knownLength;
    if (length == null && in.skip(Token.RIGHT_BRACKET)) {
      return new SliceSyntax(in.id(), position, type());
    }
    if (length == null && !in.skip(Token.ELLIPSIS)) {
      length = parser.expressions.enclosed();
    }
    if (in.at(Token.COMMA)) {
      in.syntaxError("unexpected comma; expected ]");
      in.next();
    }
    in.expect(Token.RIGHT_BRACKET);
    return new ArraySyntax(in.id(), position, length, type());
  }

  /** The rest of {@code T}, {@code p.T} or {@code p.T[A, B]}. */
  private Expression typeName(Name first) {
    Expression type = first;
    int dot = in.position();
    if (in.skip(Token.DOT)) {
      type = new Selector(in.id(), dot, first, in.name());
    }
    int bracket = in.position();
    if (!in.skip(Token.LEFT_BRACKET)) {
      return type;
    }
    in.descend();
    List<Expression> arguments;
    if (in.at(Token.RIGHT_BRACKET)) {
      in.unexpected(", expected type argument list");
      arguments = List.of(in.bad());
    } else {
      arguments = moreTypes(type());
    }
    in.ascend();
    in.expect(Token.RIGHT_BRACKET);
    return new Index(in.id(), bracket, type, arguments);
  }

  /** The rest of a list of type arguments, which may end in a comma. */
  List<Expression> moreTypes(Expression first) {
    if (!in.at(Token.COMMA)) {
      return List.of(first);
    }
    List<Expression> list = new ArrayList<>(List.of(first));
    while (in.skip(Token.COMMA) && in.token().beginsType()) {
      list.add(type());
    }
    return list;
  }

  /** After a name and at a bracket: a name with an array or slice type, or a type's instance. */
  private Item nameWithBracket(Name name) {
    int bracket = in.position();
    in.next();
    if (in.at(Token.RIGHT_BRACKET) || in.at(Token.ELLIPSIS)) {
      return new Item(name.position(), name, afterBracket(bracket, null));
    }
    Expression first = parser.expressions.enclosed();
    int comma = in.at(Token.COMMA) ? in.position() : SourceMap.NONE;
    List<Expression> arguments = moreTypes(first);
    in.expect(Token.RIGHT_BRACKET);
    if (arguments.size() > 1 || !in.token().beginsType()) {
      return new Item(name.position(), null, new Index(in.id(), bracket, name, arguments));
    }
    if (comma != SourceMap.NONE) {
      in.syntaxError(comma, "unexpected comma; expected ]");
    }
    return new Item(name.position(), name, new ArraySyntax(in.id(), bracket, first, type()));
  }

  private Expression structType(int position) {
    in.expect(Token.LEFT_BRACE);
    List<Entry> fields = new ArrayList<>();
    boolean intact = true;
    while (intact && in.before(Token.RIGHT_BRACE)) {
      fieldDeclaration(fields);
      intact = in.separator(Token.SEMICOLON, Token.RIGHT_BRACE, "struct type");
    }
    in.close(Token.RIGHT_BRACE, intact);
    return new StructSyntax(in.id(), position, fields);
  }

  private void fieldDeclaration(List<Entry> fields) {
    int position = in.position();
    List<Name> names = List.of();
    Expression type;
    if (in.at(Token.NAME)) {
      Name first = in.name();
      if (in.at(Token.DOT)
          || in.at(Token.LITERAL)
          || in.at(Token.SEMICOLON)
          || in.at(Token.RIGHT_BRACE)) {
        type = typeName(first);
      } else if (in.at(Token.LEFT_BRACKET)) {
        Item item = nameWithBracket(first);
        names = item.name() == null ? names : List.of(first);
        type = item.type();
      } else {
        names = in.names(first);
        type = type();
      }
    } else if (in.at(Token.STAR) || in.at(Token.LEFT_PAREN)) {
      type = embeddedField();
    } else {
      in.unexpected(", expected field name or embedded type");
      in.recover(Token.SEMICOLON, Token.RIGHT_BRACE);
      return;
    }
    Literal tag = in.at(Token.LITERAL) ? in.literal() : null;
    if (tag != null && !tag.malformed() && tag.kind() != LiteralKind.STRING) {
      in.syntaxError(tag.position(), "struct field tag must be a string");
    }
    if (names.isEmpty()) {
      fields.add(new Entry(position, null, type, tag));
    }
    for (Name name : names) {
      fields.add(new Entry(name.position(), name, type, tag));
    }
  }

  private Expression embeddedField() {
    int position = in.position();
    if (in.skip(Token.STAR)) {
      Expression base = in.at(Token.LEFT_PAREN) ? embeddedField() : requiredTypeName();
      return new Unary(in.id(), position, Operator.STAR, base);
    }
    in.syntaxError("cannot parenthesize embedded type");
    in.next();
    in.skip(Token.STAR);
    Expression type = requiredTypeName();
    in.skip(Token.RIGHT_PAREN);
    return type;
  }

  private Expression requiredTypeName() {
    if (in.at(Token.NAME)) {
      return typeName(in.name());
    }
    in.unexpected(", expected name");
    in.recover(Token.DOT, Token.SEMICOLON, Token.RIGHT_BRACE);
    return in.bad();
  }

  private Expression interfaceType(int position) {
    in.expect(Token.LEFT_BRACE);
    List<Entry> elements = new ArrayList<>();
    boolean intact = true;
    while (intact && in.before(Token.RIGHT_BRACE)) {
      elements.add(interfaceElement());
      intact = in.separator(Token.SEMICOLON, Token.RIGHT_BRACE, "interface type");
    }
    in.close(Token.RIGHT_BRACE, intact);
    return new InterfaceSyntax(in.id(), position, elements);
  }

  private Entry interfaceElement() {
    int position = in.position();
    if (!in.at(Token.NAME)) {
      return new Entry(position, null, union(term()), null);
    }
    Name name = in.name();
    if (in.at(Token.LEFT_PAREN)) {
      return new Entry(position, name, signature(in.position()), null);
    }
    int bracket = in.position();
    if (!in.skip(Token.LEFT_BRACKET)) {
      return new Entry(position, null, union(typeName(name)), null);
    }
    // This is an instance of a generic type, unless it is a mistaken generic method.
    int inside = in.position();
    List<Item> items = items(null, Token.RIGHT_BRACKET);
    List<Entry> entries = distribute(items, false);
    if (entries.isEmpty()) {
      boolean method = in.at(Token.LEFT_PAREN);
      in.error(inside, method ? "empty type parameter list" : "empty type argument list");
      return method
          ? new Entry(position, name, signature(in.position()), null)
          : new Entry(position, null, union(name), null);
    }
    if (entries.getFirst().name() != null) {
      in.error(bracket, "interface method must have no type parameters");
      return new Entry(position, name, signature(in.position()), null);
    }
    List<Expression> arguments = entries.stream().map(Entry::type).toList();
    return new Entry(position, null, union(new Index(in.id(), bracket, name, arguments)), null);
  }

  private Expression union(Expression first) {
    Expression union = first;
    while (in.at(Operator.OR)) {
      int position = in.position();
      in.next();
      union = new Binary(in.id(), position, Operator.OR, union, term());
    }
    return union;
  }

  private Expression term() {
    int position = in.position();
    if (in.at(Operator.TILDE)) {
      in.next();
      return new Unary(in.id(), position, Operator.TILDE, type());
    }
    Expression type = optionalType();
    if (type == null) {
      type = in.bad();
      in.unexpected(", expected ~ term or type");
      in.recover(
          Token.OPERATOR,
          Token.SEMICOLON,
          Token.RIGHT_PAREN,
          Token.RIGHT_BRACKET,
          Token.RIGHT_BRACE);
    }
    return type;
  }

  FunctionSyntax functionType() {
    in.next();
    int position = in.position();
    typeParameters("function type");
    return signature(position);
  }

  FunctionSyntax signature(int position) {
    in.expect(Token.LEFT_PAREN);
    List<Entry> parameters = parameters(true);
    List<Entry> results = List.of();
    if (in.skip(Token.LEFT_PAREN)) {
      results = parameters(false);
    } else if (in.token().beginsType()) {
      results = List.of(new Entry(in.position(), null, type(), null));
    }
    return new FunctionSyntax(in.id(), position, parameters, results);
  }

  /** A bracketed list if there is one; {@code forbiddenIn} names a place that allows none. */
  List<Entry> typeParameters(@Nullable String forbiddenIn) {
    int bracket = in.position();
    if (!in.skip(Token.LEFT_BRACKET)) {
      return List.of();
    }
    if (forbiddenIn != null) {
      in.syntaxError(bracket, forbiddenIn + " must have no type parameters");
    } else if (in.at(Token.RIGHT_BRACKET)) {
      in.syntaxError("empty type parameter list");
    }
    return withoutEllipses(distribute(items(null, Token.RIGHT_BRACKET), true), false);
  }

  /**
   * The type parameters of a type declaration, given the expression after its bracket. Empty if
   * that expression is an array length, as it is whenever both readings are possible.
   */
  List<Entry> typeParametersFrom(Expression start) {
    Item first = splitParameter(start, in.at(Token.COMMA));
    if (first == null || first.type() == null && in.at(Token.RIGHT_BRACKET)) {
      return List.of();
    }
    if (first.type() == null) {
      first = itemAfterName(first.name(), true);
    }
    return withoutEllipses(distribute(items(first, Token.RIGHT_BRACKET), true), false);
  }

  /** Reads {@code P*C}, {@code P(C)} or {@code P*C|D} as a name and a constraint. */
  private @Nullable Item splitParameter(Expression expression, boolean certain) {
    if (expression instanceof Name name) {
      return new Item(name.position(), name, null);
    }
    if (expression instanceof Call call
        && call.function() instanceof Name name
        && call.arguments().size() == 1
        && !call.spread()
        && (certain || isTypeElement(call.arguments().getFirst()))) {
      Expression type = new Parenthesized(call.id(), call.position(), call.arguments().getFirst());
      return new Item(name.position(), name, type);
    }
    if (!(expression instanceof Binary(int id, int position, var operator, var left, var right))) {
      return null;
    }
    boolean sure = certain || isTypeElement(right);
    if (operator == Operator.MULTIPLY && sure && left instanceof Name name) {
      return new Item(name.position(), name, new Unary(id, position, Operator.STAR, right));
    }
    Item head = operator == Operator.OR ? splitParameter(left, sure) : null;
    return head == null || head.type() == null
        ? null
        : new Item(
            head.position(), head.name(), new Binary(id, position, operator, head.type(), right));
  }

  private static boolean isTypeElement(Expression expression) {
    return switch (expression) {
      case ArraySyntax _, SliceSyntax _, StructSyntax _, FunctionSyntax _ -> true;
      case InterfaceSyntax _, MapSyntax _, ChannelSyntax _ -> true;
      case Unary unary -> unary.operator() == Operator.TILDE || isTypeElement(unary.operand());
      case Binary binary -> isTypeElement(binary.left()) || isTypeElement(binary.right());
      case Parenthesized parenthesized -> isTypeElement(parenthesized.inner());
      default -> false;
    };
  }

  /** The parameters after an opening parenthesis, and the closing one. */
  List<Entry> parameters(boolean variadicAllowed) {
    return withoutEllipses(distribute(items(null, Token.RIGHT_PAREN), false), variadicAllowed);
  }

  private List<Item> items(@Nullable Item first, Token close) {
    List<Item> items = new ArrayList<>(4);
    boolean intact = true;
    if (first != null) {
      items.add(first);
      intact = in.separator(Token.COMMA, close, "parameter list");
    }
    while (intact && in.before(close)) {
      Item item = item(close);
      if (item != null) {
        items.add(item);
      }
      intact = in.separator(Token.COMMA, close, "parameter list");
    }
    in.close(close, intact);
    return items;
  }

  private @Nullable Item item(Token close) {
    boolean constraints = close == Token.RIGHT_BRACKET;
    if (in.at(Token.NAME)) {
      return itemAfterName(in.name(), constraints);
    }
    int position = in.position();
    Expression type = parameterType(constraints);
    if (type == null) {
      in.unexpected(", expected " + close);
      in.recover(Token.COMMA, close);
      return null;
    }
    return new Item(position, null, type);
  }

  private Item itemAfterName(Name name, boolean constraints) {
    Item item;
    if (in.at(Token.LEFT_BRACKET)) {
      item = nameWithBracket(name);
    } else if (in.at(Token.DOT) || constraints && in.at(Operator.OR)) {
      item = new Item(name.position(), null, typeName(name));
    } else {
      return new Item(name.position(), name, parameterType(constraints));
    }
    return constraints ? new Item(item.position(), item.name(), union(item.type())) : item;
  }

  private @Nullable Expression parameterType(boolean constraints) {
    int position = in.position();
    if (in.skip(Token.ELLIPSIS)) {
      Expression element = optionalType();
      if (element == null) {
        element = in.bad();
        in.syntaxError("... is missing type");
      }
      return new Ellipsis(in.id(), position, element);
    }
    if (constraints && (in.at(Operator.TILDE) || in.token().beginsType())) {
      return union(term());
    }
    return optionalType();
  }

  /** Either all items are types, or each name takes the next type that is written. */
  private List<Entry> distribute(List<Item> items, boolean typeParameters) {
    boolean named = typeParameters;
    for (Item item : items) {
      named |= item.name() != null && item.type() != null;
    }
    Entry[] entries = new Entry[items.size()];
    Expression type = null;
    Item faulty = null;
    for (int i = entries.length - 1; i >= 0; i--) {
      Item item = items.get(i);
      type = item.type() != null ? item.type() : named ? type : item.name();
      if (named && (type == null || item.name() == null)) {
        faulty = item;
        type = type == null ? in.bad() : type;
      }
      Name name = item.name() == null && named ? in.blank(item.position()) : item.name();
      entries[i] = new Entry(item.position(), named ? name : null, type, null);
    }
    if (faulty != null) {
      reportMixedItems(items, faulty, typeParameters);
    }
    return Arrays.asList(entries);
  }

  private void reportMixedItems(List<Item> items, Item faulty, boolean typeParameters) {
    if (items.stream().noneMatch(item -> item.name() == null)) {
      String missing = typeParameters ? "missing type constraint" : "missing parameter type";
      Name last = items.getLast().name();
      in.syntaxError(last.position() + last.text().length(), missing);
    } else if (typeParameters) {
      String alternative = items.size() == 1 ? " or invalid array length" : "";
      in.syntaxError(faulty.position(), "missing type parameter name" + alternative);
    } else {
      in.syntaxError(faulty.position(), "missing parameter name");
    }
  }

  /** Reports the first "..." that is out of place, and drops all such. */
  private List<Entry> withoutEllipses(List<Entry> entries, boolean lastAllowed) {
    boolean reported = false;
    for (int i = 0; i < entries.size() - (lastAllowed ? 1 : 0); i++) {
      Entry entry = entries.get(i);
      if (entry.type() instanceof Ellipsis ellipsis) {
        if (!reported) {
          in.error(
              ellipsis.position(),
              lastAllowed ? "can only use ... with final parameter" : "invalid use of ...");
        }
        reported = true;
        entries.set(i, new Entry(entry.position(), entry.name(), ellipsis.element(), null));
      }
    }
    return entries;
  }
}
