package jgo.compile.elaborate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jgo.compile.check.CheckedPackage;
import jgo.compile.check.Mode;
import jgo.compile.check.Selection;
import jgo.compile.constant.Constant;
import jgo.compile.constant.Constants;
import jgo.compile.syntax.Expression.Binary;
import jgo.compile.syntax.Expression.Call;
import jgo.compile.syntax.Expression.CompositeLiteral;
import jgo.compile.syntax.Expression.Element;
import jgo.compile.syntax.Expression.FunctionLiteral;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Expression.Slicing;
import jgo.compile.syntax.Expression.TypeAssertion;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Syntax;
import jgo.compile.tree.Expression;
import jgo.compile.tree.Operator;
import jgo.compile.tree.Routine;
import jgo.compile.tree.Statement;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Builtin;
import jgo.compile.types.Entity;
import jgo.compile.types.Function;
import jgo.compile.types.MapType;
import jgo.compile.types.Member;
import jgo.compile.types.Nil;
import jgo.compile.types.Pointer;
import jgo.compile.types.Signature;
import jgo.compile.types.Struct;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Elaborates expressions. */
final class Expressions {
  private final Bodies bodies;
  private final CheckedPackage checked;

  Expressions(Bodies bodies) {
    this.bodies = bodies;
    this.checked = bodies.checked;
  }

  List<Expression> list(List<jgo.compile.syntax.Expression> sources) {
    List<Expression> list = new ArrayList<>(sources.size());
    sources.forEach(source -> list.add(of(source)));
    return list;
  }

  @Nullable Expression optional(jgo.compile.syntax.@Nullable Expression source) {
    return source == null ? null : of(source);
  }

  /** Elaborates the left side of an assignment or declaration. */
  Expression target(jgo.compile.syntax.Expression source) {
    if (Syntax.isBlank(source)) {
      return new Expression.Blank(source.position());
    }
    if (source instanceof Name name && checked.definitionOf(name) instanceof Variable variable) {
      return new Expression.Define(
          name.position(), bodies.variables.declare(bodies.frame, variable));
    }
    return of(source);
  }

  Expression of(jgo.compile.syntax.Expression source) {
    int position = source.position();
    Type type = checked.typeOf(source);
    if (checked.constantOf(source) instanceof Constant value) {
      return new Expression.Literal(position, type, value);
    }
    if (checked.useOf(source) instanceof Entity entity) {
      return name(source, entity, type);
    }
    return switch (source) {
      case Parenthesized parenthesized -> of(parenthesized.inner());
      case Selector selector ->
          select(
              selector,
              checked.modeOf(selector.operand()) == Mode.TYPE ? null : of(selector.operand()));
      case Call call -> call(call, type);
      case Unary unary -> unary(unary, type);
      case Binary binary -> {
        Expression left = of(binary.left());
        Expression right = binary.operator().isShift() ? count(binary.right()) : of(binary.right());
        yield new Expression.Binary(position, type, operator(binary.operator()), left, right);
      }
      case Index index ->
          new Expression.Index(position, type, of(index.operand()), of(index.indices().getFirst()));
      case Slicing slicing -> slice(slicing, type);
      case TypeAssertion assertion ->
          new Expression.Assertion(position, type, of(assertion.operand()));
      case CompositeLiteral literal -> composite(literal, type);
      case FunctionLiteral literal -> {
        Signature signature = (Signature) type.underlying();
        Supplier<Routine> build = () -> bodies.routine(signature, position, literal.body());
        yield new Expression.FunctionLiteral(
            position, type, bodies.within(bodies.frame.newLiteral(), build));
      }
      default -> throw new IllegalArgumentException(source + " is not a value");
    };
  }

  /** Elaborates a shift count, which alone may be an untyped constant. */
  Expression count(jgo.compile.syntax.Expression source) {
    Expression count = of(source);
    return count instanceof Expression.Literal literal && Types.isUntyped(literal.type())
        ? new Expression.Literal(literal.position(), Basic.UINT64, literal.value())
        : count;
  }

  static Operator operator(jgo.compile.syntax.Operator operator) {
    return Operator.valueOf(operator.name());
  }

  private Expression name(jgo.compile.syntax.Expression source, Entity entity, Type type) {
    int position = source.position();
    return switch (entity) {
      case Variable variable when variable.kind() == Variable.Kind.PACKAGE ->
          new Expression.PackageVariable(position, variable);
      case Variable variable -> bodies.use(bodies.variables.find(variable), position);
      case Function function ->
          new Expression.FunctionName(position, type, function, checked.typeArgumentsOf(source));
      case Nil _ -> new Expression.Zero(position, type);
      default -> throw new IllegalArgumentException(entity.name() + " is not a value");
    };
  }

  /** Selects from an operand, or with none from the type that a method expression names. */
  private Expression select(Selector selector, @Nullable Expression operand) {
    Selection selection = checked.selectionOf(selector);
    Member member = selection.member();
    Function method = member.method();
    int position = selector.position();
    Type type = checked.typeOf(selector);
    if (operand == null) {
      return new Expression.MethodName(
          position, type, selection.receiver(), method.pkg(), method.name());
    }
    Expression owner = operand;
    for (int index : member.path()) {
      owner = field(owner, index, position);
    }
    if (method == null) {
      return field(owner, member.index(), position);
    }
    if (!method.hasPointerReceiver()) {
      owner = pointee(owner, position);
    } else if (!(owner.type().underlying() instanceof Pointer)) {
      owner = Variables.addressOf(owner, position);
    }
    return new Expression.Method(position, type, owner, method.pkg(), method.name());
  }

  private static Expression field(Expression operand, int index, int position) {
    Expression struct = pointee(operand, position);
    Type type = ((Struct) struct.type().underlying()).fields().get(index).type();
    return new Expression.Field(position, type, struct, index);
  }

  private static Expression pointee(Expression operand, int position) {
    return operand.type().underlying() instanceof Pointer pointer
        ? new Expression.Dereference(position, pointer.element(), operand)
        : operand;
  }

  private Expression unary(Unary unary, Type type) {
    int position = unary.position();
    Expression operand = of(unary.operand());
    return switch (unary.operator()) {
      case PLUS -> new Expression.Convert(position, type, operand);
      case ADDRESS -> Variables.addressOf(operand, position);
      case STAR -> new Expression.Dereference(position, type, operand);
      case RECEIVE -> new Expression.Receive(position, type, operand);
      default -> new Expression.Unary(position, type, operator(unary.operator()), operand);
    };
  }

  private Expression slice(Slicing slicing, Type type) {
    Expression operand = of(slicing.operand());
    if (Types.coreType(operand.type()) instanceof Array) {
      operand = Variables.addressOf(operand, slicing.position());
    }
    return new Expression.Reslice(
        slicing.position(),
        type,
        operand,
        optional(slicing.low()),
        optional(slicing.high()),
        optional(slicing.max()));
  }

  private Expression call(Call call, Type type) {
    int position = call.position();
    return switch (checked.modeOf(call.function())) {
      case TYPE -> new Expression.Convert(position, type, of(call.arguments().getFirst()));
      case BUILTIN -> builtin(call, ((Builtin) checked.useOf(call.function())).kind(), type);
      default ->
          new Expression.Call(
              position, type, of(call.function()), list(call.arguments()), call.spread());
    };
  }

  private Expression builtin(Call call, Builtin.Kind kind, Type type) {
    int position = call.position();
    List<Expression> arguments = new ArrayList<>();
    for (var argument : call.arguments()) {
      if (kind == Builtin.Kind.UNSAFE_OFFSETOF) {
        Selector selector = (Selector) Syntax.unparen(argument);
        Expression base = of(selector.operand());
        arguments.add(select(selector, new Expression.Convert(position, base.type(), base)));
      } else if (checked.modeOf(argument) != Mode.TYPE) {
        arguments.add(of(argument));
      }
    }
    if (arguments.isEmpty() || !(arguments.getFirst().type() instanceof Tuple)) {
      return new Expression.BuiltinCall(position, type, kind, arguments, call.spread());
    }
    List<Statement> before = new ArrayList<>();
    List<Expression> each =
        bodies.store(arguments, position, before).stream()
            .map(local -> bodies.use(local, position))
            .toList();
    return new Expression.Sequence(
        before, new Expression.BuiltinCall(position, type, kind, each, false));
  }

  private Expression composite(CompositeLiteral literal, Type type) {
    int position = literal.position();
    Type core = Types.coreType(type);
    if (core instanceof Pointer pointer) {
      return new Expression.AddressOf(position, type, composite(literal, pointer.element()));
    }
    if (core instanceof MapType) {
      List<Expression> keys = new ArrayList<>();
      List<Expression> values = new ArrayList<>();
      for (Element element : literal.elements()) {
        keys.add(of(element.key()));
        values.add(of(element.value()));
      }
      return new Expression.MapLiteral(position, type, keys, values);
    }
    List<Expression.Element> elements = new ArrayList<>();
    long index = 0;
    for (Element element : literal.elements()) {
      if (element.key() != null) {
        index =
            core instanceof Struct
                ? checked.fieldIndexOf(element.key())
                : Constants.toInt(checked.constantOf(element.key())).longValue();
      }
      elements.add(new Expression.Element(index++, of(element.value())));
    }
    return new Expression.Composite(position, type, elements);
  }
}
