package jgo.compile.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.constant.IntConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.ArraySyntax;
import jgo.compile.syntax.Expression.BadExpression;
import jgo.compile.syntax.Expression.ChannelSyntax;
import jgo.compile.syntax.Expression.Entry;
import jgo.compile.syntax.Expression.FunctionSyntax;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.InterfaceSyntax;
import jgo.compile.syntax.Expression.MapSyntax;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Expression.Parenthesized;
import jgo.compile.syntax.Expression.Selector;
import jgo.compile.syntax.Expression.SliceSyntax;
import jgo.compile.syntax.Expression.StructSyntax;
import jgo.compile.syntax.Expression.Unary;
import jgo.compile.syntax.Literals;
import jgo.compile.syntax.Operator;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Alias;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.Const;
import jgo.compile.types.Entity;
import jgo.compile.types.Field;
import jgo.compile.types.Interface;
import jgo.compile.types.MapType;
import jgo.compile.types.Named;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import jgo.compile.types.Struct;
import jgo.compile.types.Type;
import jgo.compile.types.TypeName;
import jgo.compile.types.TypeParameter;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/** Turns the syntax of types into types. An erroneous type is {@link Basic#INVALID}. */
final class TypeExpressions extends Rules {
  TypeExpressions(Checker checker) {
    super(checker);
  }

  /** A type that values can have: not a constraint. */
  Type valueType(Expression expression) {
    Type type = type(expression);
    requireValueType(expression, type);
    return type;
  }

  void requireValueType(Expression expression, Type type) {
    Type actual = Types.unalias(type);
    if (!(actual instanceof Named) && !(actual instanceof Interface)) {
      return;
    }
    checker.later(
        () -> {
          if (actual.underlying() instanceof Interface constraint
              && !constraint.typeSet().isBasic()) {
            String reason =
                constraint.typeSet().comparable()
                    ? "is (or embeds) comparable"
                    : "contains type constraints";
            error(
                expression,
                "cannot use type %s outside a type constraint: interface %s",
                type,
                reason);
          }
        });
  }

  Type type(Expression expression) {
    Type type = possiblyGeneric(expression);
    if (Types.isGeneric(type)) {
      error(expression, "cannot use generic type %s without instantiation", type);
      return Basic.INVALID;
    }
    return type;
  }

  Type possiblyGeneric(Expression expression) {
    if (expression instanceof Name || expression instanceof Selector) {
      return named(expression);
    }
    Type type = literal(expression);
    record(expression, type);
    return type;
  }

  void record(Expression expression, Type type) {
    checker.result.operands.put(expression.id(), new Operand(expression, Mode.TYPE, type));
  }

  private Type named(Expression expression) {
    Operand operand =
        expression instanceof Name name
            ? checker.expressions.name(name, true)
            : checker.selectors.select((Selector) expression, true);
    if (operand == null) {
      return Basic.INVALID;
    }
    checker.result.operands.put(expression.id(), operand);
    if (operand.mode != Mode.TYPE) {
      error(expression, "%s is not a type", expression);
      return Basic.INVALID;
    }
    return operand.type;
  }

  private Type literal(Expression expression) {
    return switch (expression) {
      case Parenthesized parenthesized -> possiblyGeneric(parenthesized.inner());
      case Index index -> instance(index, possiblyGeneric(index.operand()));
      case Unary unary when unary.operator() == Operator.STAR -> {
        Type element = valueType(unary.operand());
        yield isValid(element) ? new Pointer(element) : element;
      }
      case SliceSyntax slice -> new Slice(valueType(slice.element()));
      case ArraySyntax array -> array(array);
      case MapSyntax map -> map(map);
      case ChannelSyntax channel -> channel(channel);
      case StructSyntax struct -> struct(struct);
      case InterfaceSyntax literal -> checker.interfaces.literal(literal);
      case FunctionSyntax function -> checker.signatures.literal(function);
      case BadExpression _ -> Basic.INVALID;
      default -> {
        error(expression, "%s is not a type", expression);
        checker.expressions.use(expression);
        yield Basic.INVALID;
      }
    };
  }

  /** The types of a list, or null if any is erroneous. */
  @Nullable List<Type> arguments(List<Expression> expressions) {
    List<Type> types = new ArrayList<>(expressions.size());
    boolean valid = true;
    for (Expression expression : expressions) {
      types.add(valueType(expression));
      valid &= isValid(types.getLast());
    }
    return valid ? types : null;
  }

  Type instance(Index syntax, Type generic) {
    require(Syntax.start(syntax), 18, "type instantiation");
    if (isValid(generic) && !Types.isGeneric(generic)) {
      error(syntax, "invalid operation: %s (%s is not a generic type)", syntax, generic);
    }
    if (!isValid(generic) || !Types.isGeneric(generic)) {
      checker.expressions.use(syntax.indices());
      return Basic.INVALID;
    }
    List<Type> arguments = arguments(syntax.indices());
    if (arguments == null) {
      return Basic.INVALID;
    }
    List<TypeParameter> parameters =
        generic instanceof Alias alias
            ? alias.typeParameters()
            : ((Named) generic).typeParameters();
    TypeName name =
        generic instanceof Alias alias ? alias.declaration() : ((Named) generic).declaration();
    if (arguments.size() != parameters.size()) {
      error(
          syntax,
          "%s type arguments for type %s: have %s, want %s",
          arguments.size() < parameters.size() ? "not enough" : "too many",
          name,
          arguments.size(),
          parameters.size());
      return Basic.INVALID;
    }
    checker.generics.verify(Syntax.start(syntax), parameters, arguments, syntax.indices());
    return generic instanceof Alias alias
        ? alias.instantiate(arguments)
        : ((Named) generic).instantiate(arguments);
  }

  private Type array(ArraySyntax syntax) {
    long length = -1;
    if (syntax.length() == null) {
      error(syntax, "invalid use of [...] array (outside a composite literal)");
    } else {
      checker.declarations.lengthDepth++;
      length = length(syntax.length());
      checker.declarations.lengthDepth--;
    }
    Type element = valueType(syntax.element());
    return length < 0 ? Basic.INVALID : checker.limits.noteType(syntax, new Array(length, element));
  }

  /** Negative after an error. */
  private long length(Expression expression) {
    if (expression instanceof Name name) {
      Entity entity = checker.expressions.lookup(name);
      if (!(entity instanceof Const)) {
        error(
            name,
            entity == null
                ? "undefined array length %s or missing type constraint"
                : "invalid array length %s",
            name);
        return -1;
      }
    }
    Operand operand = value(expression);
    if (!operand.isConstant()) {
      if (!operand.isInvalid()) {
        reject(operand, "array length %s must be constant", operand);
      }
      return -1;
    }
    boolean integer = Types.basic(operand.type).isInteger();
    if ((integer || operand.isUntyped())
        && checker.untyped.represent(operand.value, Basic.INT) instanceof IntConstant length
        && length.signum() >= 0) {
      return length.longValue();
    }
    reject(
        operand, integer ? "invalid array length %s" : "array length %s must be integer", operand);
    return -1;
  }

  private Type map(MapSyntax syntax) {
    Type key = valueType(syntax.key());
    checker.later(
        () -> {
          if (!Types.isComparable(key)) {
            String hint = Types.isTypeParameter(key) ? " (missing comparable constraint)" : "";
            error(syntax.key(), "invalid map key type %s%s", key, hint);
          }
        });
    return checker.limits.noteType(syntax, new MapType(key, valueType(syntax.element())));
  }

  private Type channel(ChannelSyntax syntax) {
    Channel.Direction direction =
        !syntax.sends()
            ? Channel.Direction.RECEIVE
            : syntax.receives() ? Channel.Direction.BOTH : Channel.Direction.SEND;
    return checker.limits.noteType(syntax, new Channel(direction, valueType(syntax.element())));
  }

  private Type struct(StructSyntax syntax) {
    List<Field> fields = new ArrayList<>(syntax.fields().size());
    Map<String, Field> byName = new HashMap<>();
    Expression previous = null;
    Type type = Basic.INVALID;
    for (Entry entry : syntax.fields()) {
      if (entry.type() != previous) {
        previous = entry.type();
        type = valueType(previous);
      }
      boolean embedded = entry.name() == null;
      Name name = embedded ? embeddedName(entry.type()) : entry.name();
      String tag =
          entry.tag() == null || entry.tag().malformed()
              ? ""
              : Literals.string(entry.tag().text()).bytes();
      Field field = new Field(name.text(), checker.pkg, type, embedded, tag, name.position());
      Field other = name.isBlank() ? null : byName.putIfAbsent(name.text(), field);
      if (other != null) {
        error(
            name, "%s redeclared%s", name, note(other.position(), "other declaration of %s", name));
        continue;
      }
      fields.add(field);
      if (embedded) {
        checker.later(() -> checkEmbedded(entry.type(), field.type()));
      }
    }
    return checker.limits.noteType(syntax, new Struct(fields));
  }

  private static Name embeddedName(Expression type) {
    return switch (type) {
      case Unary pointer -> embeddedName(pointer.operand());
      case Index instance -> embeddedName(instance.operand());
      case Selector qualified -> qualified.member();
      default -> (Name) type;
    };
  }

  private void checkEmbedded(Expression syntax, Type type) {
    String forbidden =
        switch (Types.dereference(type).underlying()) {
          case Basic basic when basic == Basic.UNSAFE_POINTER -> "unsafe.Pointer";
          case Pointer _ -> "a pointer";
          case TypeParameter _ -> "a (pointer to a) type parameter";
          case Interface _ when Types.unalias(type) instanceof Pointer ->
              "a pointer to an interface";
          default -> null;
        };
    if (forbidden != null) {
      error(syntax, "embedded field type cannot be %s", forbidden);
    }
  }
}
