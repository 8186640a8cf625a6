package jgo.compile.check;

import java.util.List;
import jgo.compile.constant.Constant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Syntax;
import jgo.compile.types.Basic;
import jgo.compile.types.Entity;
import jgo.compile.types.Signature;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * What the checker knows about one expression. The operand that checking an expression returns is
 * the one kept for it, so giving an untyped value its final type is an update in place.
 */
final class Operand {
  final Expression expression;
  Mode mode;
  Type type;
  @Nullable Constant value;

  /** What a name or qualified identifier denotes. */
  @Nullable Entity entity;

  @Nullable Selection selection;

  /** For a generic function: the arguments given so far, and in the end all of them. */
  List<Type> typeArguments = List.of();

  /** Whether this is the untyped left operand of a non-constant shift, so must end up integer. */
  boolean shifted;

  Operand(Expression expression, Mode mode, Type type) {
    this.expression = expression;
    this.mode = mode;
    this.type = type;
  }

  static Operand invalid(Expression expression) {
    return new Operand(expression, Mode.INVALID, Basic.INVALID);
  }

  static Operand value(Expression expression, Type type) {
    return new Operand(expression, Mode.VALUE, type);
  }

  static Operand constant(Expression expression, Type type, Constant value) {
    Operand operand = new Operand(expression, Mode.CONSTANT, type);
    operand.value = value;
    return operand;
  }

  boolean isInvalid() {
    return mode == Mode.INVALID;
  }

  boolean isConstant() {
    return mode == Mode.CONSTANT;
  }

  boolean isNil() {
    return mode == Mode.NIL;
  }

  boolean isUntyped() {
    return Types.isUntyped(type);
  }

  /** The signature, if this is a function that still lacks type arguments. */
  @Nullable Signature genericSignature() {
    return type instanceof Signature signature && !signature.typeParameters().isEmpty()
        ? signature
        : null;
  }

  int position() {
    return Syntax.start(expression);
  }

  /** The same facts about another expression. */
  Operand copyFor(Expression other) {
    Operand copy = new Operand(other, mode, type);
    copy.value = value;
    copy.entity = entity;
    copy.typeArguments = typeArguments;
    return copy;
  }
}
