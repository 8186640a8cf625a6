package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression.BadExpression;
import jgo.compile.syntax.Expression.Literal;
import jgo.compile.syntax.Expression.Name;

/** The parsers' shared view of one file: the current token, node ids, errors and recovery. */
final class Tokens {
  /** Ends the parse of a file that nests more deeply than later stages could recurse. */
  static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  static final int MAX_NESTING = 10_000;
  static final int MAX_CHAIN = 100_000;

  final Scanner scanner;
  final Comments comments;

  /** Whether a brace after a type name opens a block, as in the header of an if statement. */
  boolean inHeader;

  /** Whether recovery may stop at the start of a statement. */
  boolean inFunction;

  private final Cursor cursor;
  private int nextId;
  private int nesting;

  Tokens(SourceFile file, Problems problems) {
    cursor = new Cursor(file, problems);
    comments = new Comments(cursor);
    scanner = new Scanner(cursor, comments);
    // A file has fewer nodes than bytes, so its range of positions can serve as its range of ids.
    nextId = file.base();
    next();
  }

  int id() {
    return nextId++;
  }

  Token token() {
    return scanner.token;
  }

  int position() {
    return scanner.position;
  }

  boolean at(Token token) {
    return scanner.token == token;
  }

  boolean at(Operator operator) {
    return scanner.token == Token.OPERATOR && scanner.operator == operator;
  }

  void next() {
    scanner.next();
  }

  boolean skip(Token token) {
    if (scanner.token != token) {
      return false;
    }
    next();
    return true;
  }

  void expect(Token token) {
    if (!skip(token)) {
      unexpected(", expected " + (token.isKeyword() ? "keyword " : "") + token);
      next();
    }
  }

  /** Takes "=", or ":=" with a complaint. */
  boolean skipAssign() {
    if (at(Token.DEFINE)) {
      unexpected(", expected =");
    }
    return skip(Token.ASSIGN) || skip(Token.DEFINE);
  }

  Name name() {
    if (at(Token.NAME)) {
      Name name = new Name(id(), position(), scanner.text);
      next();
      return name;
    }
    Name missing = blank(position());
    unexpected(", expected name");
    next();
    return missing;
  }

  Name blank(int position) {
    return new Name(id(), position, "_");
  }

  List<Name> names(Name first) {
    List<Name> names = new ArrayList<>(2);
    names.add(first);
    while (skip(Token.COMMA)) {
      names.add(name());
    }
    return names;
  }

  Literal literal() {
    Literal literal =
        new Literal(id(), position(), scanner.literalKind, scanner.text, scanner.isMalformed());
    next();
    return literal;
  }

  BadExpression bad() {
    return new BadExpression(id(), position());
  }

  /** Whether another item of a list comes before {@code close}. */
  boolean before(Token close) {
    return !at(close) && !at(Token.EOF);
  }

  /** Takes the separator after an item. If neither it nor {@code close} follows, gives up. */
  boolean separator(Token separator, Token close, String context) {
    if (skip(separator) || at(close)) {
      return true;
    }
    unexpected(" in " + context + "; possibly missing " + separator + " or " + close);
    recover(Token.RIGHT_PAREN, Token.RIGHT_BRACKET, Token.RIGHT_BRACE);
    return false;
  }

  /** Takes the token that closes a list, unless the list was given up, and returns its position. */
  int close(Token close, boolean intact) {
    int position = position();
    if (intact) {
      expect(close);
    } else {
      skip(close);
    }
    return position;
  }

  void descend() {
    if (++nesting > MAX_NESTING) {
      syntaxError(position(), "nested more than " + MAX_NESTING + " levels deep");
      throw new TooDeep();
    }
  }

  /** Each link of a chain such as a+b+c or a.f().g() deepens the tree, though not the parser. */
  void checkChain(int length) {
    if (length > MAX_CHAIN) {
      syntaxError(position(), "more than " + MAX_CHAIN + " operations in one chain");
      throw new TooDeep();
    }
  }

  void ascend() {
    nesting--;
  }

  /** Skips to one of the tokens or, in a function, to the start of a statement. */
  void recover(Token... stops) {
    List<Token> wanted = List.of(stops);
    while (!at(Token.EOF)
        && !wanted.contains(token())
        && !(inFunction && token().beginsStatement())) {
      next();
    }
  }

  int errorCount() {
    return cursor.errorCount();
  }

  Position place(int position) {
    return cursor.file.adjusted(position - cursor.file.base());
  }

  /** An error that leaves the tree fit for checking. */
  void error(int position, String message) {
    cursor.error(position - cursor.file.base(), message);
  }

  void syntaxError(int position, String message) {
    // At the end of a broken file, anything more would be a consequence of the first error.
    if (!at(Token.EOF) || errorCount() == 0) {
      error(position, "syntax error: " + message);
    }
  }

  void syntaxError(String message) {
    syntaxError(position(), message);
  }

  /** Complains of the current token; the remark brings its own leading space or comma. */
  void unexpected(String remark) {
    syntaxError("unexpected " + describe() + remark);
  }

  private String describe() {
    return switch (token()) {
      case NAME -> "name " + scanner.text;
      case SEMICOLON -> scanner.text;
      case LITERAL -> "literal " + new StringConstant(scanner.text).text();
      case OPERATOR -> scanner.operator.toString();
      case ASSIGN_OPERATOR -> scanner.operator + "=";
      case INCREMENT -> scanner.operator.toString().repeat(2);
      default -> token().isKeyword() ? "keyword " + token() : token().toString();
    };
  }
}
