package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.syntax.Declaration.ConstSpec;
import jgo.compile.syntax.Declaration.FunctionDeclaration;
import jgo.compile.syntax.Declaration.ImportSpec;
import jgo.compile.syntax.Declaration.TypeSpec;
import jgo.compile.syntax.Declaration.VarSpec;
import jgo.compile.syntax.Expression.Entry;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Literal;
import jgo.compile.syntax.Expression.LiteralKind;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Statement.Block;
import org.jspecify.annotations.Nullable;

/** Parses one file: its package clause and declarations here, and the rest in three helpers. */
public final class Parser {
  final Tokens in;
  final TypeParser types;
  final ExpressionParser expressions;
  final StatementParser statements;

  private Parser(SourceFile source, Problems problems) {
    in = new Tokens(source, problems);
    types = new TypeParser(this);
    expressions = new ExpressionParser(this);
    statements = new StatementParser(this);
  }

  /** The file's tree, patched over any errors; null if the errors leave nothing to go on. */
  public static @Nullable SyntaxFile parse(SourceFile source, Problems problems) {
    try {
      return new Parser(source, problems).file(source);
    } catch (Tokens.TooDeep reported) {
      return null;
    }
  }

  private @Nullable SyntaxFile file(SourceFile source) {
    int packagePosition = in.position();
    if (!in.at(Token.PACKAGE)) {
      in.error(packagePosition, "syntax error: package statement must be first");
      return null;
    }
    String buildVersion = null;
    for (Directive directive : in.comments.take()) {
      if (directive.verb().equals("build")) {
        buildVersion = BuildVersion.of(directive.rest());
      } else {
        in.comments.stray.add(directive);
      }
    }
    in.next();
    Name name = in.name();
    if (!in.at(Token.EOF)) {
      in.expect(Token.SEMICOLON);
    }
    if (in.errorCount() > 0) {
      return null;
    }
    List<Declaration> declarations = topLevel();
    in.comments.abandon();
    return new SyntaxFile(
        source,
        packagePosition,
        name,
        declarations,
        in.comments.all,
        in.comments.stray,
        buildVersion);
  }

  private List<Declaration> topLevel() {
    List<Declaration> declarations = new ArrayList<>();
    Token previous = Token.IMPORT;
    while (!in.at(Token.EOF)) {
      if (in.at(Token.IMPORT) && previous != Token.IMPORT) {
        in.syntaxError("imports must appear before other declarations");
      }
      previous = in.token();
      switch (in.token()) {
        case IMPORT, CONST, TYPE, VAR -> group(declarations);
        case FUNC -> declarations.add(function());
        default -> {
          boolean lostBody =
              in.at(Token.LEFT_BRACE)
                  && !declarations.isEmpty()
                  && declarations.getLast() instanceof FunctionDeclaration last
                  && last.body() == null;
          in.syntaxError(
              lostBody
                  ? "unexpected semicolon or newline before {"
                  : "non-declaration statement outside function body");
          skipToDeclaration();
          continue;
        }
      }
      in.comments.abandon();
      if (!in.at(Token.EOF) && !in.skip(Token.SEMICOLON)) {
        in.unexpected(" after top level declaration");
        skipToDeclaration();
      }
    }
    return declarations;
  }

  private void skipToDeclaration() {
    in.recover(Token.IMPORT, Token.CONST, Token.TYPE, Token.VAR, Token.FUNC);
  }

  /** Parses a keyword and its specification, or its parenthesized list of them. */
  void group(List<Declaration> into) {
    Token keyword = in.token();
    in.next();
    if (!in.at(Token.LEFT_PAREN)) {
      into.add(specification(keyword, null));
      return;
    }
    in.comments.abandon();
    in.next();
    Declaration previous = null;
    boolean intact = true;
    while (intact && in.before(Token.RIGHT_PAREN)) {
      previous = specification(keyword, previous);
      into.add(previous);
      intact = in.separator(Token.SEMICOLON, Token.RIGHT_PAREN, "grouped declaration");
    }
    in.close(Token.RIGHT_PAREN, intact);
  }

  private Declaration specification(Token keyword, @Nullable Declaration previous) {
    List<Directive> directives = in.comments.take();
    return switch (keyword) {
      case IMPORT -> importSpec(directives);
      case CONST -> constSpec(directives, (ConstSpec) previous);
      case TYPE -> typeSpec(directives);
      default -> varSpec(directives);
    };
  }

  private ImportSpec importSpec(List<Directive> directives) {
    int position = in.position();
    Name name = null;
    if (in.at(Token.NAME)) {
      name = in.name();
    } else if (in.skip(Token.DOT)) {
      name = new Name(in.id(), position, ".");
    }
    if (!in.at(Token.LITERAL)) {
      in.error(in.position(), "missing import path; require quoted string");
      in.recover(Token.SEMICOLON, Token.RIGHT_PAREN);
      return new ImportSpec(position, directives, name, null);
    }
    Literal path = in.literal();
    boolean valid = !path.malformed() && path.kind() == LiteralKind.STRING;
    if (!valid && !path.malformed()) {
      in.error(path.position(), "import path must be a string");
    }
    return new ImportSpec(position, directives, name, valid ? path : null);
  }

  private ConstSpec constSpec(List<Directive> directives, @Nullable ConstSpec previous) {
    int position = in.position();
    List<Name> names = in.names(in.name());
    Expression type = types.optionalType();
    List<Expression> values = in.skipAssign() ? expressions.list() : List.of();
    int iota = previous == null ? 0 : previous.iota() + 1;
    if (previous != null && type == null && values.isEmpty()) {
      return new ConstSpec(
          position, directives, names, previous.type(), previous.values(), iota, true);
    }
    return new ConstSpec(position, directives, names, type, values, iota, false);
  }

  private VarSpec varSpec(List<Directive> directives) {
    int position = in.position();
    List<Name> names = in.names(in.name());
    Expression type = in.at(Token.ASSIGN) || in.at(Token.DEFINE) ? null : types.type();
    List<Expression> values = in.skipAssign() ? expressions.list() : List.of();
    return new VarSpec(position, directives, names, type, values);
  }

  private TypeSpec typeSpec(List<Directive> directives) {
    Name name = in.name();
    List<Entry> parameters = List.of();
    int bracket = in.position();
    if (in.skip(Token.LEFT_BRACKET)) {
      Expression start = in.at(Token.NAME) ? expressions.lengthOrTypeParameter() : null;
      parameters = start == null ? List.of() : types.typeParametersFrom(start);
      if (parameters.isEmpty()) {
        Expression array = types.afterBracket(bracket, start);
        return new TypeSpec(name.position(), directives, name, parameters, false, array);
      }
    }
    boolean alias = in.skipAssign();
    Expression type = types.optionalType();
    if (type == null) {
      type = in.bad();
      in.unexpected(" in type declaration");
      in.recover(Token.SEMICOLON, Token.RIGHT_PAREN);
    }
    return new TypeSpec(name.position(), directives, name, parameters, alias, type);
  }

  private FunctionDeclaration function() {
    in.next();
    int position = in.position();
    List<Directive> directives = in.comments.take();
    boolean method = in.skip(Token.LEFT_PAREN);
    List<Entry> receivers = method ? types.parameters(false) : List.of();
    if (method && receivers.size() != 1) {
      String count = receivers.isEmpty() ? "no receiver" : "multiple receivers";
      in.error(in.position(), "method has " + count);
    }
    boolean named = in.at(Token.NAME);
    Name name;
    if (named) {
      name = in.name();
    } else {
      name = in.blank(in.position());
      in.unexpected(method ? ", expected name" : ", expected name or (");
      in.recover(Token.LEFT_BRACE, Token.SEMICOLON);
    }
    List<Entry> typeParameters = types.typeParameters(method ? "method" : null);
    FunctionSyntax type =
        named
            ? types.signature(in.position())
            : new FunctionSyntax(in.id(), position, List.of(), List.of());
    Block body = in.at(Token.LEFT_BRACE) ? statements.functionBody() : null;
    Entry receiver = receivers.isEmpty() ? null : receivers.getFirst();
    return new FunctionDeclaration(
        position, directives, receiver, name, typeParameters, type, body);
  }
}
