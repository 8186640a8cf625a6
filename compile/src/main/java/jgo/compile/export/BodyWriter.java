package jgo.compile.export;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.constant.Constant;
import jgo.compile.syntax.Position;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Entity;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Type;
import jgo.objfile.export.ElementWriter;
import jgo.objfile.export.Section;
import org.jspecify.annotations.Nullable;

/** Writes the typed tree of one declared function, with its literals. */
final class BodyWriter {
  static final int ADDRESS_TAKEN = 1;
  static final int CAPTURED = 2;
  static final int CHANGES_AFTER_CAPTURE = 4;
  static final int CONSTANT = 8;

  /** The kinds of position. Each larger number is a column, followed by a change of line. */
  static final int SAME_POSITION = 0;

  static final int NO_POSITION = 1;
  static final int NEW_FILE = 2;
  static final int FIRST_COLUMN = 3;

  private final ElementWriter out;
  private final NameWriter names;
  private final TypeWriter types;
  private final ExportWriter declarations;
  private final Map<Local, Integer> locals = new IdentityHashMap<>();
  private int lastPosition = SourceMap.NONE;
  private int lastFile = -1;
  private int lastLine;

  BodyWriter(ElementWriter out, NameWriter names, TypeWriter types, ExportWriter declarations) {
    this.out = out;
    this.names = names;
    this.types = types;
    this.declarations = declarations;
  }

  void routine(Routine routine) {
    out.code(routine.kind()).text(routine.suffix());
    position(routine.position()).position(routine.end());
    locals(routine.parameters()).locals(routine.results()).locals(routine.captures());
    bool(routine.defers()).statements(routine.body());
  }

  private BodyWriter statements(List<Statement> statements) {
    out.unsigned(statements.size());
    for (Statement statement : statements) {
      statement(statement);
    }
    return this;
  }

  private void statement(Statement statement) {
    switch (statement) {
      case Statement.Declare s -> open(StatementTag.DECLARE, s).local(s.local());
      case Statement.Assign s ->
          open(StatementTag.ASSIGN, s).expressions(s.targets()).expressions(s.values());
      case Statement.Update s ->
          open(StatementTag.UPDATE, s)
              .code(s.operator())
              .expression(s.target())
              .expression(s.value());
      case Statement.Evaluate s -> code(StatementTag.EVALUATE).expression(s.expression());
      case Statement.Send s ->
          open(StatementTag.SEND, s).expression(s.channel()).expression(s.value());
      case Statement.Go s -> open(StatementTag.GO, s).expression(s.function());
      case Statement.Defer s ->
          open(StatementTag.DEFER, s).expression(s.function()).bool(s.repeats());
      case Statement.Return s -> open(StatementTag.RETURN, s).expressions(s.values());
      case Statement.Label s -> open(StatementTag.LABEL, s).number(s.label());
      case Statement.Jump s -> open(StatementTag.JUMP, s).number(s.label());
      case Statement.If s -> {
        open(StatementTag.IF, s).expression(s.condition());
        statements(s.then()).statements(s.otherwise());
      }
      case Statement.Loop s -> {
        open(StatementTag.LOOP, s).locals(s.fresh()).expression(s.condition());
        statements(s.post()).statements(s.body()).number(s.breakLabel()).number(s.continueLabel());
      }
      case Statement.Range s -> {
        open(StatementTag.RANGE, s).expression(s.key()).expression(s.value());
        expression(s.operand()).bool(s.evaluated());
        statements(s.body()).number(s.breakLabel()).number(s.continueLabel());
      }
      case Statement.Switch s -> valueSwitch(s);
      case Statement.TypeSwitch s -> typeSwitch(s);
      case Statement.Select s -> select(s);
    }
  }

  private void valueSwitch(Statement.Switch choice) {
    open(StatementTag.SWITCH, choice).expression(choice.tag()).size(choice.cases());
    for (Statement.Case clause : choice.cases()) {
      position(clause.position()).expressions(clause.values());
      number(clause.label()).statements(clause.body());
    }
    number(choice.breakLabel());
  }

  private void typeSwitch(Statement.TypeSwitch choice) {
    open(StatementTag.TYPE_SWITCH, choice).expression(choice.operand()).size(choice.cases());
    for (Statement.TypeCase clause : choice.cases()) {
      position(clause.position()).types(clause.types()).bool(clause.variable() != null);
      if (clause.variable() != null) {
        local(clause.variable());
      }
      statements(clause.body());
    }
    number(choice.breakLabel());
  }

  private void select(Statement.Select select) {
    open(StatementTag.SELECT, select).size(select.cases());
    for (Statement.Communication clause : select.cases()) {
      position(clause.position()).expression(clause.channel()).expression(clause.sent());
      expressions(clause.targets()).statements(clause.body());
    }
    number(select.breakLabel());
  }

  private BodyWriter expressions(List<Expression> expressions) {
    out.unsigned(expressions.size());
    for (Expression expression : expressions) {
      expression(expression);
    }
    return this;
  }

  private BodyWriter expression(@Nullable Expression expression) {
    switch (expression) {
      case null -> code(ExpressionTag.ABSENT);
      case Expression.LocalVariable e -> untyped(ExpressionTag.LOCAL_VARIABLE, e).local(e.local());
      case Expression.Define e -> untyped(ExpressionTag.DEFINE, e).local(e.local());
      case Expression.Blank e -> untyped(ExpressionTag.BLANK, e);
      case Expression.PackageVariable e ->
          untyped(ExpressionTag.PACKAGE_VARIABLE, e).entity(e.variable());
      case Expression.CommaOk e -> code(ExpressionTag.COMMA_OK).expression(e.operand());
      case Expression.Sequence e ->
          code(ExpressionTag.SEQUENCE).statements(e.statements()).expression(e.value());
      case Expression.Literal e -> open(ExpressionTag.LITERAL, e).constant(e.value());
      case Expression.Zero e -> open(ExpressionTag.ZERO, e);
      case Expression.FunctionName e ->
          open(ExpressionTag.FUNCTION_NAME, e).entity(e.function()).types(e.typeArguments());
      case Expression.MethodName e ->
          open(ExpressionTag.METHOD_NAME, e).type(e.receiver()).method(e.pkg(), e.name());
      case Expression.Method e ->
          open(ExpressionTag.METHOD, e).expression(e.receiver()).method(e.pkg(), e.name());
      case Expression.FunctionLiteral e ->
          open(ExpressionTag.FUNCTION_LITERAL, e).routine(e.routine());
      case Expression.Call e -> {
        open(ExpressionTag.CALL, e).expression(e.function());
        expressions(e.arguments()).bool(e.spread());
      }
      case Expression.BuiltinCall e -> {
        open(ExpressionTag.BUILTIN_CALL, e).code(e.builtin());
        expressions(e.arguments()).bool(e.spread());
      }
      case Expression.RuntimeCall e ->
          open(ExpressionTag.RUNTIME_CALL, e).text(e.name()).expressions(e.arguments());
      case Expression.Unary e ->
          open(ExpressionTag.UNARY, e).code(e.operator()).expression(e.operand());
      case Expression.Binary e -> {
        open(ExpressionTag.BINARY, e).code(e.operator());
        expression(e.left()).expression(e.right());
      }
      case Expression.AddressOf e -> open(ExpressionTag.ADDRESS_OF, e).expression(e.operand());
      case Expression.Dereference e -> open(ExpressionTag.DEREFERENCE, e).expression(e.operand());
      case Expression.Field e ->
          open(ExpressionTag.FIELD, e).expression(e.operand()).number(e.index());
      case Expression.Index e ->
          open(ExpressionTag.INDEX, e).expression(e.operand()).expression(e.index());
      case Expression.Reslice e -> {
        open(ExpressionTag.RESLICE, e).expression(e.operand());
        expression(e.low()).expression(e.high()).expression(e.maximum());
      }
      case Expression.Assertion e -> open(ExpressionTag.ASSERTION, e).expression(e.operand());
      case Expression.Receive e -> open(ExpressionTag.RECEIVE, e).expression(e.channel());
      case Expression.Convert e -> open(ExpressionTag.CONVERT, e).expression(e.operand());
      case Expression.Composite e -> {
        open(ExpressionTag.COMPOSITE, e).size(e.elements());
        for (Expression.Element element : e.elements()) {
          number(element.index()).expression(element.value());
        }
      }
      case Expression.MapLiteral e ->
          open(ExpressionTag.MAP_LITERAL, e).expressions(e.keys()).expressions(e.values());
    }
    return this;
  }

  private BodyWriter open(StatementTag tag, Statement statement) {
    return code(tag).position(statement.position());
  }

  private BodyWriter open(ExpressionTag tag, Expression expression) {
    return untyped(tag, expression).type(expression.type());
  }

  private BodyWriter untyped(ExpressionTag tag, Expression expression) {
    return code(tag).position(expression.position());
  }

  private BodyWriter locals(List<Local> list) {
    out.unsigned(list.size());
    for (Local local : list) {
      local(local);
    }
    return this;
  }

  /** Numbers variables as they are first mentioned, and describes each at that point. */
  private void local(Local local) {
    Integer known = locals.putIfAbsent(local, locals.size());
    out.unsigned(known == null ? locals.size() - 1 : known);
    if (known == null) {
      text(local.name()).type(local.type()).position(local.position()).position(local.scopeEnd());
      out.unsigned(
          (local.isAddressTaken() ? ADDRESS_TAKEN : 0)
              | (local.isCaptured() ? CAPTURED : 0)
              | (local.changesAfterCapture() ? CHANGES_AFTER_CAPTURE : 0)
              | (local.constant() != null ? CONSTANT : 0));
      if (local.constant() != null) {
        expression(local.constant());
      }
    }
  }

  private BodyWriter position(int position) {
    if (position == lastPosition) {
      out.unsigned(SAME_POSITION);
    } else if (position == SourceMap.NONE) {
      out.unsigned(NO_POSITION);
    } else {
      Position place = names.resolve(position);
      int file = names.file(position, place);
      if (file != lastFile) {
        out.unsigned(NEW_FILE).reference(Section.FILE, file);
      }
      out.unsigned(FIRST_COLUMN + place.column()).signed(place.line() - lastLine);
      lastPosition = position;
      lastFile = file;
      lastLine = place.line();
    }
    return this;
  }

  private BodyWriter type(Type type) {
    out.reference(Section.TYPE, types.index(type));
    return this;
  }

  private BodyWriter types(List<Type> list) {
    types.types(out, list);
    return this;
  }

  private BodyWriter entity(Entity entity) {
    out.reference(Section.DECLARATION, declarations.index(entity));
    return this;
  }

  private void method(@Nullable GoPackage pkg, String name) {
    names.name(out, pkg, name);
    declarations.mentionMethod(pkg, name);
  }

  private void constant(Constant value) {
    ConstantCodec.write(out, value);
  }

  private void size(List<?> list) {
    out.unsigned(list.size());
  }

  private BodyWriter code(Enum<?> value) {
    out.code(value);
    return this;
  }

  private BodyWriter number(long value) {
    out.signed(value);
    return this;
  }

  private BodyWriter bool(boolean value) {
    out.bool(value);
    return this;
  }

  private BodyWriter text(String value) {
    out.text(value);
    return this;
  }
}
