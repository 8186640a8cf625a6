package jgo.compile.tree;

import java.util.List;
import jgo.compile.constant.Constant;
import jgo.compile.types.Basic;
import jgo.compile.types.Builtin;
import jgo.compile.types.Function;
import jgo.compile.types.GoPackage;
import jgo.compile.types.Tuple;
import jgo.compile.types.Type;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/**
 * An expression. No type is untyped, except that of a nil which is converted or compared, and there
 * are no parentheses. Positions are those that a traceback should show.
 */
public sealed interface Expression {
  int position();

  /** Returns the type, which is a tuple unless there is exactly one value. */
  Type type();

  /** A constant. The type may be a type parameter, and then any kind of number. */
  record Literal(int position, Type type, Constant value) implements Expression {}

  /** Nil, or the zero value of any type. */
  record Zero(int position, Type type) implements Expression {}

  record LocalVariable(int position, Local local) implements Expression {
    @Override
    public Type type() {
      return local.type();
    }
  }

  /** As a target only: declares the variable, afresh each time, with the assigned value. */
  record Define(int position, Local local) implements Expression {
    @Override
    public Type type() {
      return local.type();
    }
  }

  /** As a target only: discards the assigned value. */
  record Blank(int position) implements Expression {
    @Override
    public Type type() {
      return Basic.INVALID;
    }
  }

  record PackageVariable(int position, Variable variable) implements Expression {
    @Override
    public Type type() {
      return variable.type();
    }
  }

  /** A package-level function, with all its type arguments if it is generic. */
  record FunctionName(int position, Type type, Function function, List<Type> typeArguments)
      implements Expression {}

  /** {@code T.M}, for any M in the method set of T, promoted or not. */
  record MethodName(int position, Type type, Type receiver, @Nullable GoPackage pkg, String name)
      implements Expression {}

  /**
   * {@code x.M}, called or not. The path through embedded fields and any implicit {@code &} or
   * {@code *} are spelled out in the receiver, whose type is therefore the method's own receiver
   * type, an interface or a type parameter.
   */
  record Method(int position, Type type, Expression receiver, @Nullable GoPackage pkg, String name)
      implements Expression {}

  record FunctionLiteral(int position, Type type, Routine routine) implements Expression {}

  /**
   * A call, with the arguments as written: a lone one may be a tuple, and those of a variadic
   * parameter are not yet packed unless {@code spread} says that the call ends in dots.
   */
  record Call(
      int position, Type type, Expression function, List<Expression> arguments, boolean spread)
      implements Expression {}

  /**
   * A call of a built-in function whose result is not constant. No argument is a tuple. The type
   * that make and new take is in the result type and not among the arguments, so new has an
   * argument only in its form {@code new(value)}. The argument of Offsetof is a {@link Field} chain
   * that starts at the selector's operand, wrapped in a {@link Convert} to its own type.
   */
  record BuiltinCall(
      int position, Type type, Builtin.Kind builtin, List<Expression> arguments, boolean spread)
      implements Expression {}

  /** A call of a function in runtime-go's list, with arguments of the types declared there. */
  record RuntimeCall(int position, Type type, String name, List<Expression> arguments)
      implements Expression {
    /** The name of no real call: it takes a value of any type, and only counts as its use. */
    public static final String KEEP_ALIVE = "keepAlive";
  }

  record Unary(int position, Type type, Operator operator, Expression operand)
      implements Expression {}

  record Binary(int position, Type type, Operator operator, Expression left, Expression right)
      implements Expression {}

  /** The address of a variable, or of a new one that holds a composite or map literal. */
  record AddressOf(int position, Type type, Expression operand) implements Expression {}

  record Dereference(int position, Type type, Expression operand) implements Expression {}

  /** A field of a struct (never of a pointer), one level deep. */
  record Field(int position, Type type, Expression operand, int index) implements Expression {}

  /** An element of an array, pointer to array, slice, string or map. */
  record Index(int position, Type type, Expression operand, Expression index)
      implements Expression {}

  /** Slices a slice, a string or a pointer to an array; an array is under an AddressOf. */
  record Reslice(
      int position,
      Type type,
      Expression operand,
      @Nullable Expression low,
      @Nullable Expression high,
      @Nullable Expression maximum)
      implements Expression {}

  record Assertion(int position, Type type, Expression operand) implements Expression {}

  record Receive(int position, Type type, Expression channel) implements Expression {}

  /** The two-valued form of a map Index, an Assertion or a Receive. */
  record CommaOk(Expression operand) implements Expression {
    @Override
    public int position() {
      return operand.position();
    }

    @Override
    public Type type() {
      return new Tuple(List.of(operand.type(), Basic.BOOL));
    }
  }

  record Convert(int position, Type type, Expression operand) implements Expression {}

  /** A struct, array or slice literal, with its elements in source order. */
  record Composite(int position, Type type, List<Element> elements) implements Expression {}

  /** A value for the field or array element with an index. */
  record Element(long index, Expression value) {}

  record MapLiteral(int position, Type type, List<Expression> keys, List<Expression> values)
      implements Expression {}

  /** Runs statements that do not jump, and then gives a value. */
  record Sequence(List<Statement> statements, Expression value) implements Expression {
    @Override
    public int position() {
      return value.position();
    }

    @Override
    public Type type() {
      return value.type();
    }
  }
}
