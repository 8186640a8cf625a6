package jgo.compile.syntax;

import java.util.List;
import jgo.compile.syntax.Statement.Block;
import org.jspecify.annotations.Nullable;

/** An expression or a type, which only the checker can always tell apart. */
public sealed interface Expression extends Node {
  /** A small number, unique in the compilation, for use with a {@link NodeTable}. */
  int id();

  /** An identifier. */
  record Name(int id, int position, String text) implements Expression {
    public boolean isBlank() {
      return text.equals("_");
    }
  }

  /** The lexical classes of literal. */
  enum LiteralKind {
    INTEGER,
    FLOAT,
    IMAGINARY,
    RUNE,
    STRING
  }

  /** A basic literal. The text is the source's bytes, one in each {@code char}. */
  record Literal(int id, int position, LiteralKind kind, String text, boolean malformed)
      implements Expression {}

  /** {@code type{elements}}, positioned at the brace. The type is null where it is elided. */
  record CompositeLiteral(
      int id, int position, @Nullable Expression type, List<Element> elements, int closePosition)
      implements Expression {}

  /** {@code key: value} or {@code value} in a composite literal. */
  record Element(@Nullable Expression key, Expression value) {}

  /** {@code func(...) {...}}. */
  record FunctionLiteral(int id, int position, FunctionSyntax type, Block body)
      implements Expression {}

  /** {@code (inner)}. */
  record Parenthesized(int id, int position, Expression inner) implements Expression {}

  /** {@code operand.member}, or a qualified identifier. */
  record Selector(int id, int position, Expression operand, Name member) implements Expression {}

  /** {@code operand[indices]}: indexing or instantiation. */
  record Index(int id, int position, Expression operand, List<Expression> indices)
      implements Expression {}

  /** {@code operand[low:high]} or {@code operand[low:high:max]}. */
  record Slicing(
      int id,
      int position,
      Expression operand,
      @Nullable Expression low,
      @Nullable Expression high,
      @Nullable Expression max)
      implements Expression {}

  /** {@code operand.(type)}. The type is null only in a misplaced {@code .(type)}. */
  record TypeAssertion(int id, int position, Expression operand, @Nullable Expression type)
      implements Expression {}

  /** A call or a conversion; {@code spread} if the last argument is followed by "...". */
  record Call(int id, int position, Expression function, List<Expression> arguments, boolean spread)
      implements Expression {}

  /** A unary operation or, with {@link Operator#STAR}, perhaps a pointer type. */
  record Unary(int id, int position, Operator operator, Expression operand) implements Expression {}

  /** A binary operation or, with {@link Operator#OR}, perhaps a union. */
  record Binary(int id, int position, Operator operator, Expression left, Expression right)
      implements Expression {}

  /** {@code [length]element}; the length is null for "...". */
  record ArraySyntax(int id, int position, @Nullable Expression length, Expression element)
      implements Expression {}

  /** {@code []element}. */
  record SliceSyntax(int id, int position, Expression element) implements Expression {}

  /** {@code ...element}, the type of a variadic parameter. */
  record Ellipsis(int id, int position, Expression element) implements Expression {}

  /** {@code map[key]element}. */
  record MapSyntax(int id, int position, Expression key, Expression element)
      implements Expression {}

  /** A channel type. */
  record ChannelSyntax(int id, int position, boolean sends, boolean receives, Expression element)
      implements Expression {}

  /** {@code struct{fields}}. */
  record StructSyntax(int id, int position, List<Entry> fields) implements Expression {}

  /** {@code interface{elements}}: methods, which have names, and embedded elements. */
  record InterfaceSyntax(int id, int position, List<Entry> elements) implements Expression {}

  /** {@code func(parameters) results}. */
  record FunctionSyntax(int id, int position, List<Entry> parameters, List<Entry> results)
      implements Expression {}

  /**
   * One field, parameter, result, type parameter or interface element. In {@code a, b T} the two
   * entries share one type node.
   */
  record Entry(int position, @Nullable Name name, Expression type, @Nullable Literal tag) {}

  /** What stands in for source that has a syntax error. */
  record BadExpression(int id, int position) implements Expression {}
}
