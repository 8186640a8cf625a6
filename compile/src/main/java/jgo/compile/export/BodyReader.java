package jgo.compile.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import jgo.compile.syntax.SourceMap;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Local;
import jgo.compile.tree.Operator;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Builtin;
import jgo.compile.types.Function;
import jgo.compile.types.Type;
import jgo.compile.types.Variable;
import jgo.objfile.export.ElementReader;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BodyWriter} wrote. It relies on Java evaluating arguments left to right. */
final class BodyReader {
  private static final Routine.Kind[] ROUTINE_KINDS = Routine.Kind.values();
  private static final Operator[] OPERATORS = Operator.values();
  private static final Builtin.Kind[] BUILTINS = Builtin.Kind.values();

  private final ImportedFile file;
  private final ElementReader in;
  private final List<Local> locals = new ArrayList<>();
  private int lastPosition = SourceMap.NONE;
  private String lastFile = "";
  private int lastLine;

  BodyReader(ImportedFile file, ElementReader in) {
    this.file = file;
    this.in = in;
  }

  Routine routine() {
    return new Routine(
        ROUTINE_KINDS[in.count()],
        in.text(),
        position(),
        position(),
        locals(),
        locals(),
        locals(),
        in.bool(),
        statements());
  }

  private List<Statement> statements() {
    Statement[] statements = new Statement[in.count()];
    for (int i = 0; i < statements.length; i++) {
      statements[i] = statement();
    }
    return List.of(statements);
  }

  private Statement statement() {
    return switch (StatementTag.ALL.get(in.count())) {
      case DECLARE -> new Statement.Declare(position(), local());
      case ASSIGN -> new Statement.Assign(position(), expressions(), expressions());
      case UPDATE -> new Statement.Update(position(), operator(), expression(), expression());
      case EVALUATE -> new Statement.Evaluate(expression());
      case SEND -> new Statement.Send(position(), expression(), expression());
      case GO -> new Statement.Go(position(), expression());
      case DEFER -> new Statement.Defer(position(), expression(), in.bool());
      case RETURN -> new Statement.Return(position(), expressions());
      case LABEL -> new Statement.Label(position(), number());
      case JUMP -> new Statement.Jump(position(), number());
      case IF -> new Statement.If(position(), expression(), statements(), statements());
      case LOOP ->
          new Statement.Loop(
              position(), locals(), optional(), statements(), statements(), number(), number());
      case RANGE ->
          new Statement.Range(
              position(),
              expression(),
              expression(),
              expression(),
              in.bool(),
              statements(),
              number(),
              number());
      case SWITCH -> new Statement.Switch(position(), optional(), list(this::valueCase), number());
      case TYPE_SWITCH ->
          new Statement.TypeSwitch(position(), expression(), list(this::typeCase), number());
      case SELECT -> new Statement.Select(position(), list(this::communication), number());
    };
  }

  private Statement.Case valueCase() {
    return new Statement.Case(position(), expressions(), number(), statements());
  }

  private Statement.TypeCase typeCase() {
    return new Statement.TypeCase(position(), types(), in.bool() ? local() : null, statements());
  }

  private Statement.Communication communication() {
    return new Statement.Communication(
        position(), optional(), optional(), expressions(), statements());
  }

  private List<Expression> expressions() {
    Expression[] expressions = new Expression[in.count()];
    for (int i = 0; i < expressions.length; i++) {
      expressions[i] = expression();
    }
    return List.of(expressions);
  }

  private Expression expression() {
    return Objects.requireNonNull(optional());
  }

  private @Nullable Expression optional() {
    return switch (ExpressionTag.ALL.get(in.count())) {
      case ABSENT -> null;
      case LITERAL -> new Expression.Literal(position(), type(), ConstantCodec.read(in));
      case ZERO -> new Expression.Zero(position(), type());
      case LOCAL_VARIABLE -> new Expression.LocalVariable(position(), local());
      case DEFINE -> new Expression.Define(position(), local());
      case BLANK -> new Expression.Blank(position());
      case PACKAGE_VARIABLE ->
          new Expression.PackageVariable(position(), (Variable) file.entity(in));
      case FUNCTION_NAME ->
          new Expression.FunctionName(position(), type(), (Function) file.entity(in), types());
      case METHOD_NAME ->
          new Expression.MethodName(position(), type(), type(), file.pkg(in), in.text());
      case METHOD ->
          new Expression.Method(position(), type(), expression(), file.pkg(in), in.text());
      case FUNCTION_LITERAL -> new Expression.FunctionLiteral(position(), type(), routine());
      case CALL -> new Expression.Call(position(), type(), expression(), expressions(), in.bool());
      case BUILTIN_CALL ->
          new Expression.BuiltinCall(
              position(), type(), BUILTINS[in.count()], expressions(), in.bool());
      case RUNTIME_CALL -> new Expression.RuntimeCall(position(), type(), in.text(), expressions());
      case UNARY -> new Expression.Unary(position(), type(), operator(), expression());
      case BINARY ->
          new Expression.Binary(position(), type(), operator(), expression(), expression());
      case ADDRESS_OF -> new Expression.AddressOf(position(), type(), expression());
      case DEREFERENCE -> new Expression.Dereference(position(), type(), expression());
      case FIELD -> new Expression.Field(position(), type(), expression(), number());
      case INDEX -> new Expression.Index(position(), type(), expression(), expression());
      case RESLICE ->
          new Expression.Reslice(
              position(), type(), expression(), optional(), optional(), optional());
      case ASSERTION -> new Expression.Assertion(position(), type(), expression());
      case RECEIVE -> new Expression.Receive(position(), type(), expression());
      case COMMA_OK -> new Expression.CommaOk(expression());
      case CONVERT -> new Expression.Convert(position(), type(), expression());
      case COMPOSITE -> new Expression.Composite(position(), type(), list(this::element));
      case MAP_LITERAL ->
          new Expression.MapLiteral(position(), type(), expressions(), expressions());
      case SEQUENCE -> new Expression.Sequence(statements(), expression());
    };
  }

  private Expression.Element element() {
    return new Expression.Element(in.signed(), expression());
  }

  private <T> List<T> list(Supplier<T> item) {
    int count = in.count();
    List<T> items = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      items.add(item.get());
    }
    return items;
  }

  private List<Local> locals() {
    return list(this::local);
  }

  private Local local() {
    int index = in.count();
    if (index == locals.size()) {
      Local local = new Local(in.text(), type(), position());
      local.setScopeEnd(position());
      int flags = in.count();
      if ((flags & BodyWriter.ADDRESS_TAKEN) != 0) {
        local.setAddressTaken();
      }
      if ((flags & BodyWriter.CAPTURED) != 0) {
        local.setCaptured();
      }
      if ((flags & BodyWriter.CHANGES_AFTER_CAPTURE) != 0) {
        local.setChangesAfterCapture();
      }
      if ((flags & BodyWriter.CONSTANT) != 0) {
        local.setConstant((Expression.Literal) expression());
      }
      locals.add(local);
    }
    return locals.get(index);
  }

  private int position() {
    int kind = in.count();
    if (kind == BodyWriter.NO_POSITION) {
      return SourceMap.NONE;
    }
    if (kind == BodyWriter.NEW_FILE) {
      lastFile = file.fileName(in);
      kind = in.count();
    }
    if (kind != BodyWriter.SAME_POSITION) {
      lastLine += number();
      lastPosition = file.position(lastFile, lastLine, kind - BodyWriter.FIRST_COLUMN);
    }
    return lastPosition;
  }

  private Type type() {
    return file.types().type(in.reference());
  }

  private List<Type> types() {
    return file.types().types(in);
  }

  private Operator operator() {
    return OPERATORS[in.count()];
  }

  private int number() {
    return (int) in.signed();
  }
}
