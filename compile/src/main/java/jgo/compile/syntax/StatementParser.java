package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.TypeAssertion;
import jgo.compile.syntax.Statement.Assign;
import jgo.compile.syntax.Statement.Block;
import jgo.compile.syntax.Statement.Branch;
import jgo.compile.syntax.Statement.BranchKind;
import jgo.compile.syntax.Statement.CaseClause;
import jgo.compile.syntax.Statement.Declare;
import jgo.compile.syntax.Statement.Defer;
import jgo.compile.syntax.Statement.Empty;
import jgo.compile.syntax.Statement.Evaluate;
import jgo.compile.syntax.Statement.For;
import jgo.compile.syntax.Statement.Go;
import jgo.compile.syntax.Statement.If;
import jgo.compile.syntax.Statement.Labeled;
import jgo.compile.syntax.Statement.Range;
import jgo.compile.syntax.Statement.Return;
import jgo.compile.syntax.Statement.Select;
import jgo.compile.syntax.Statement.SelectClause;
import jgo.compile.syntax.Statement.Send;
import jgo.compile.syntax.Statement.Switch;
import jgo.compile.syntax.Statement.TypeSwitch;
import jgo.compile.syntax.Statement.Update;
import org.jspecify.annotations.Nullable;

/** Parses statements. */
final class StatementParser {
  /** What stands between an if, for or switch and its brace. */
  private record Header(
      @Nullable Statement init, @Nullable Statement condition, @Nullable Statement post) {}

  private static final Header NO_HEADER = new Header(null, null, null);
  private static final Block NO_BODY = new Block(SourceMap.NONE, List.of(), SourceMap.NONE);

  private final Parser parser;
  private final Tokens in;
  private final ExpressionParser expressions;
  private LabelUses labels = new LabelUses();

  StatementParser(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
    this.expressions = parser.expressions;
  }

  Block functionBody() {
    boolean inHeader = in.inHeader;
    boolean inFunction = in.inFunction;
    in.inHeader = false;
    in.inFunction = true;
    LabelUses outerLabels = labels;
    labels = new LabelUses();
    int errors = in.errorCount();
    Block body = block("function header");
    if (in.errorCount() == errors) {
      labels.check(in);
    }
    labels = outerLabels;
    in.inHeader = inHeader;
    in.inFunction = inFunction;
    return body;
  }

  private Block block(String after) {
    int position = in.position();
    if (!in.skip(Token.LEFT_BRACE)) {
      in.unexpected(", expected { after " + after);
      in.recover(Token.NAME, Token.RIGHT_BRACE);
      if (in.skip(Token.RIGHT_BRACE)) {
        return NO_BODY;
      }
    }
    List<Statement> statements = statements();
    return new Block(position, statements, in.close(Token.RIGHT_BRACE, true));
  }

  private List<Statement> statements() {
    List<Statement> statements = new ArrayList<>(4);
    in.descend();
    while (in.before(Token.RIGHT_BRACE) && !in.at(Token.CASE) && !in.at(Token.DEFAULT)) {
      Statement statement = statement();
      in.comments.abandon();
      if (statement == null) {
        break;
      }
      if (!(statement instanceof Empty)) {
        statements.add(statement);
      }
      if (!in.skip(Token.SEMICOLON) && !in.at(Token.RIGHT_BRACE)) {
        in.unexpected(" at end of statement");
        in.recover(Token.SEMICOLON, Token.RIGHT_BRACE, Token.CASE, Token.DEFAULT);
        in.skip(Token.SEMICOLON);
      }
    }
    in.ascend();
    return statements;
  }

  /** Null if no statement can start with the current token. */
  private @Nullable Statement statement() {
    int position = in.position();
    if (!in.at(Token.VAR) && !in.at(Token.CONST) && !in.at(Token.TYPE)) {
      in.comments.abandon();
    }
    return switch (in.token()) {
      case NAME -> {
        List<Expression> first = expressions.list();
        yield in.at(Token.COLON) && first.size() == 1 && first.getFirst() instanceof Name label
            ? labeled(label)
            : simple(first, false);
      }
      case VAR, CONST, TYPE -> {
        List<Declaration> declarations = new ArrayList<>(1);
        parser.group(declarations);
        yield new Declare(position, declarations);
      }
      case LEFT_BRACE -> block("");
      case IF -> ifStatement();
      case FOR -> forStatement();
      case SWITCH -> switchStatement();
      case SELECT -> selectStatement();
      case BREAK -> branch(BranchKind.BREAK);
      case CONTINUE -> branch(BranchKind.CONTINUE);
      case GOTO -> branch(BranchKind.GOTO);
      case FALLTHROUGH -> branch(BranchKind.FALLTHROUGH);
      case GO -> new Go(position, laterCall());
      case DEFER -> new Defer(position, laterCall());
      case RETURN -> {
        in.next();
        boolean bare = in.at(Token.SEMICOLON) || in.at(Token.RIGHT_BRACE);
        yield new Return(position, bare ? List.of() : expressions.list());
      }
      case SEMICOLON -> new Empty(position);
      default -> beginsExpression() ? simple(expressions.list(), false) : null;
    };
  }

  private boolean beginsExpression() {
    return in.token().beginsType()
        || in.at(Token.LITERAL)
        || in.at(Operator.ADD)
        || in.at(Operator.SUBTRACT)
        || in.at(Operator.AND)
        || in.at(Operator.XOR)
        || in.at(Operator.NOT);
  }

  private @Nullable Statement labeled(Name label) {
    labels.define(label);
    int position = in.position();
    in.next();
    in.descend();
    Statement body = in.at(Token.RIGHT_BRACE) ? new Empty(in.position()) : statement();
    in.ascend();
    if (body == null) {
      in.syntaxError(position, "missing statement after label");
      return null;
    }
    return new Labeled(position, label, body);
  }

  private Statement branch(BranchKind kind) {
    int position = in.position();
    in.next();
    boolean labeled =
        kind == BranchKind.GOTO || kind != BranchKind.FALLTHROUGH && in.at(Token.NAME);
    return new Branch(in.id(), position, kind, labeled ? labels.use(in.name()) : null);
  }

  private Expression laterCall() {
    Token keyword = in.token();
    in.next();
    Expression call = expressions.expression();
    if (call instanceof Parenthesized) {
      in.error(call.position(), "expression in " + keyword + " must not be parenthesized");
    }
    return Syntax.unparen(call);
  }

  private Statement simple(List<Expression> left, boolean rangeAllowed) {
    int position = in.position();
    Expression first = left.getFirst();
    if (in.at(Token.ASSIGN) || in.at(Token.DEFINE)) {
      boolean define = in.at(Token.DEFINE);
      in.next();
      return rangeAllowed && in.at(Token.RANGE)
          ? rangeClause(left, define)
          : new Assign(position, left, expressions.list(), define);
    }
    Operator operator = in.scanner.operator;
    if (left.size() > 1) {
      in.unexpected(", expected := or = or comma");
      in.recover(Token.SEMICOLON, Token.RIGHT_BRACE);
    } else if (in.skip(Token.ASSIGN_OPERATOR)) {
      return new Update(position, operator, first, expressions.expression());
    } else if (in.skip(Token.INCREMENT)) {
      return new Update(position, operator, first, null);
    } else if (in.skip(Token.ARROW)) {
      return new Send(position, first, expressions.expression());
    }
    return new Evaluate(first.position(), first);
  }

  /** A loop whose position and body are still to be filled in. */
  private Range rangeClause(List<Expression> targets, boolean define) {
    int position = in.position();
    in.next();
    return new Range(position, position, targets, define, expressions.expression(), NO_BODY);
  }

  private Header header() {
    Token keyword = in.token();
    in.next();
    if (in.at(Token.LEFT_BRACE)) {
      if (keyword == Token.IF) {
        in.syntaxError("missing condition in if statement");
      }
      return NO_HEADER;
    }
    in.inHeader = true;
    Statement first = null;
    if (!in.at(Token.SEMICOLON)) {
      if (in.skip(Token.VAR)) {
        in.syntaxError("var declaration not allowed in " + keyword + " initializer");
      }
      boolean loop = keyword == Token.FOR;
      first =
          loop && in.at(Token.RANGE)
              ? rangeClause(List.of(), false)
              : simple(expressions.list(), loop);
    }
    Header header =
        first instanceof Range || in.at(Token.LEFT_BRACE)
            ? new Header(null, first, null)
            : headerAfterInit(keyword, first);
    in.inHeader = false;
    return header;
  }

  private Header headerAfterInit(Token keyword, @Nullable Statement init) {
    int semicolon = in.position();
    String written = in.scanner.text;
    if (!in.skip(Token.SEMICOLON)) {
      in.unexpected(", expected {");
      in.recover(Token.LEFT_BRACE, Token.RIGHT_BRACE);
      return NO_HEADER;
    }
    if (keyword == Token.FOR) {
      return loopHeader(init);
    }
    if (!in.at(Token.LEFT_BRACE)) {
      return new Header(init, simple(expressions.list(), false), null);
    }
    if (keyword == Token.IF) {
      in.syntaxError(
          semicolon,
          written.equals("semicolon")
              ? "missing condition in if statement"
              : "unexpected " + written + ", expected { after if clause");
    }
    return new Header(init, null, null);
  }

  private Header loopHeader(@Nullable Statement init) {
    if (in.at(Token.LEFT_BRACE)) {
      in.unexpected(", expected for loop condition");
      return NO_HEADER;
    }
    Statement condition = in.at(Token.SEMICOLON) ? null : simple(expressions.list(), false);
    in.expect(Token.SEMICOLON);
    Statement post = in.at(Token.LEFT_BRACE) ? null : simple(expressions.list(), false);
    if (post instanceof Assign assign && assign.define()) {
      in.syntaxError(assign.position(), "cannot declare in post statement of for loop");
    }
    return new Header(init, condition, post);
  }

  private @Nullable Expression condition(Header header) {
    Statement statement = header.condition();
    if (statement == null || statement instanceof Evaluate) {
      return statement instanceof Evaluate evaluate ? evaluate.expression() : null;
    }
    String shown = SyntaxPrinter.print(statement);
    if (statement instanceof Assign assign && !assign.define()) {
      shown = "assignment " + emphasize(assign.targets()) + " = " + emphasize(assign.values());
    }
    in.syntaxError(statement.position(), "cannot use " + shown + " as value");
    return in.bad();
  }

  /** Parenthesizes an operation, to show how a mistaken "=" bound. */
  private static String emphasize(List<Expression> side) {
    String text = SyntaxPrinter.print(side);
    return side.size() == 1 && side.getFirst() instanceof Binary ? "(" + text + ")" : text;
  }

  private Statement ifStatement() {
    int position = in.position();
    Header header = header();
    Expression condition = condition(header);
    Block then = block("if clause");
    Statement otherwise = null;
    if (in.skip(Token.ELSE)) {
      if (in.at(Token.IF) || in.at(Token.LEFT_BRACE)) {
        otherwise = statement();
      } else {
        in.syntaxError("else must be followed by if or statement block");
        in.recover(Token.NAME, Token.RIGHT_BRACE);
      }
    }
    return new If(
        position, header.init(), condition == null ? in.bad() : condition, then, otherwise);
  }

  private Statement forStatement() {
    int position = in.position();
    Header header = header();
    if (header.condition() instanceof Range range) {
      return new Range(
          position,
          range.rangePosition(),
          range.targets(),
          range.define(),
          range.operand(),
          block("for clause"));
    }
    return new For(position, header.init(), condition(header), header.post(), block("for clause"));
  }

  private Statement switchStatement() {
    int position = in.position();
    Header header = header();
    Name binding = null;
    Expression tag;
    if (header.condition() instanceof Assign(_, var targets, var values, boolean define)
        && define
        && targets.size() == 1
        && values.size() == 1
        && targets.getFirst() instanceof Name name
        && isTypeGuard(values.getFirst())) {
      binding = name;
      tag = values.getFirst();
    } else {
      tag = condition(header);
    }
    openClauses("switch");
    List<CaseClause> clauses = new ArrayList<>();
    while (in.before(Token.RIGHT_BRACE)) {
      int start = in.position();
      List<Expression> cases = clauseKeyword() ? expressions.list() : List.of();
      clauses.add(new CaseClause(in.id(), start, cases, in.close(Token.COLON, true), statements()));
    }
    int close = in.close(Token.RIGHT_BRACE, true);
    return isTypeGuard(tag)
        ? new TypeSwitch(
            position, header.init(), binding, ((TypeAssertion) tag).operand(), clauses, close)
        : new Switch(position, header.init(), tag, clauses, close);
  }

  private static boolean isTypeGuard(@Nullable Expression expression) {
    return expression instanceof TypeAssertion assertion && assertion.type() == null;
  }

  private Statement selectStatement() {
    int position = in.position();
    in.next();
    openClauses("select");
    List<SelectClause> clauses = new ArrayList<>();
    while (in.before(Token.RIGHT_BRACE)) {
      int start = in.position();
      Statement operation = clauseKeyword() ? simple(expressions.list(), false) : null;
      clauses.add(new SelectClause(start, operation, in.close(Token.COLON, true), statements()));
    }
    return new Select(position, clauses, in.close(Token.RIGHT_BRACE, true));
  }

  private void openClauses(String keyword) {
    if (!in.skip(Token.LEFT_BRACE)) {
      in.syntaxError("missing { after " + keyword + " clause");
      in.recover(Token.CASE, Token.DEFAULT, Token.RIGHT_BRACE);
    }
  }

  /** Takes "case" or "default", and tells whether it was "case". */
  private boolean clauseKeyword() {
    if (in.skip(Token.CASE)) {
      return true;
    }
    if (!in.skip(Token.DEFAULT)) {
      in.unexpected(", expected case or default or }");
      in.recover(Token.COLON, Token.CASE, Token.DEFAULT, Token.RIGHT_BRACE);
    }
    return false;
  }
}
