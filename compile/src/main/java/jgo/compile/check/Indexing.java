package jgo.compile.check;

import jgo.compile.constant.Constants;
import jgo.compile.constant.IntConstant;
import jgo.compile.constant.StringConstant;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Index;
import jgo.compile.syntax.Expression.Slicing;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.MapType;
import jgo.compile.types.Pointer;
import jgo.compile.types.Slice;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import org.jspecify.annotations.Nullable;

/** Index and slice expressions. */
final class Indexing extends Rules {
  /** The length of what has no constant length, and the value of an index that has none. */
  static final long UNKNOWN = -1;

  /** What indexing a type gives. The key is null except for maps. */
  private record Access(@Nullable Type key, Type element, long length, Mode mode) {}

  Indexing(Checker checker) {
    super(checker);
  }

  @Nullable Operand index(Index syntax) {
    Operand operand = checker.expressions.any(syntax.operand());
    if (operand.mode == Mode.TYPE) {
      return Expressions.typeOperand(syntax, checker.types.instance(syntax, operand.type));
    }
    if (operand.genericSignature() != null && operand.typeArguments.isEmpty()) {
      return checker.generics.explicitArguments(syntax, operand);
    }
    checker.expressions.requireSingle(operand);
    Access access = operand.isInvalid() ? null : commonAccess(operand);
    if (access == null) {
      if (!operand.isInvalid()) {
        error(syntax.position(), "cannot index %s", operand);
      }
      checker.expressions.use(syntax.indices());
      return null;
    }
    checker.untyped.settleDefault(operand);
    Expression index = syntax.indices().getFirst();
    if (syntax.indices().size() > 1) {
      error(index, "invalid operation: more than one index");
    }
    if (access.key() != null) {
      checker.assignability.assign(value(index), access.key(), "map index");
    } else {
      bound(index, access.length());
    }
    return isValid(access.element()) ? new Operand(syntax, access.mode(), access.element()) : null;
  }

  /** What all the operand's specific types agree on, if they do. */
  private static @Nullable Access commonAccess(Operand operand) {
    Access common = null;
    for (Type type : specificTypes(operand.type)) {
      Access next = access(operand, type.underlying());
      if (next == null) {
        return null;
      }
      if (common != null) {
        boolean sameKey =
            common.key() == null
                ? next.key() == null
                : next.key() != null && Types.identical(common.key(), next.key());
        if (!sameKey || !Types.identical(common.element(), next.element())) {
          return null;
        }
        long length =
            common.length() < 0 || next.length() < 0
                ? Math.max(common.length(), next.length())
                : Math.min(common.length(), next.length());
        next =
            new Access(
                common.key(),
                common.element(),
                length,
                common.mode() == next.mode() ? next.mode() : Mode.VALUE);
      }
      common = next;
    }
    return common;
  }

  private static @Nullable Access access(Operand operand, Type type) {
    return switch (type) {
      case Slice slice -> new Access(null, slice.element(), UNKNOWN, Mode.VARIABLE);
      case MapType map -> new Access(map.key(), map.element(), UNKNOWN, Mode.MAP_INDEX);
      case Array array ->
          new Access(
              null,
              array.element(),
              array.length(),
              operand.mode == Mode.VARIABLE ? Mode.VARIABLE : Mode.VALUE);
      case Pointer pointer when pointer.element().underlying() instanceof Array array ->
          new Access(null, array.element(), array.length(), Mode.VARIABLE);
      case Basic basic when basic.isString() ->
          new Access(
              null,
              Universe.BYTE,
              operand.value instanceof StringConstant text ? text.bytes().length() : UNKNOWN,
              Mode.VALUE);
      default -> null;
    };
  }

  @Nullable Operand slice(Slicing syntax) {
    Operand operand = value(syntax.operand());
    Access access = operand.isInvalid() ? null : sliceAccess(syntax, operand);
    checker.untyped.settleDefault(operand);
    long limit = access == null || access.length() < 0 ? UNKNOWN : access.length() + 1;
    long highest = 0;
    boolean ordered = true;
    for (Expression index : new Expression[] {syntax.low(), syntax.high(), syntax.max()}) {
      long value = index == null ? UNKNOWN : bound(index, limit);
      if (ordered && value >= 0 && value < highest) {
        error(index, "invalid slice indices: %s < %s", value, highest);
        ordered = false;
      }
      highest = Math.max(highest, value);
    }
    if (access == null) {
      return null;
    }
    Type core = Types.coreType(operand.type);
    return Operand.value(
        syntax,
        core instanceof Array || core instanceof Pointer
            ? new Slice(access.element())
            : operand.type);
  }

  private @Nullable Access sliceAccess(Slicing syntax, Operand operand) {
    Type core = Types.coreType(operand.type);
    if (core == null && isBytesOrString(operand.type)) {
      core = Basic.STRING;
    }
    if (core == null) {
      return specificTypes(operand.type).isEmpty()
          ? fail(syntax, "cannot slice %s: no specific type in %s", operand, operand.type)
          : fail(syntax, "cannot slice %s: %s", operand, whyNoCoreType(operand.type));
    }
    Access access = access(operand, core);
    if (access == null || access.key() != null) {
      return fail(syntax, "cannot slice %s", operand);
    }
    if (core instanceof Basic && syntax.max() != null) {
      return fail(syntax.max(), "invalid operation: 3-index slice of string");
    }
    if (core instanceof Array && operand.mode != Mode.VARIABLE) {
      return fail(syntax, "cannot slice unaddressable value %s", operand);
    }
    return access;
  }

  /** Whether each specific type is a string or a slice of bytes. */
  static boolean isBytesOrString(Type type) {
    return Types.all(
        type,
        each ->
            Types.basic(each).isString()
                || each instanceof Slice slice && Types.identical(slice.element(), Basic.UINT8));
  }

  /** Checks an index that must be below the limit, and returns its value if it is constant. */
  long bound(Expression index, long limit) {
    Operand operand = value(index);
    if (!requireInteger(operand, "index", false) || !operand.isConstant()) {
      return UNKNOWN;
    }
    long value = Constants.toInt(operand.value).longValue();
    if (limit >= 0 && value >= limit) {
      reject(operand, "invalid argument: index %s out of bounds [0:%s]", operand.value, limit);
      return UNKNOWN;
    }
    return value;
  }

  /** Checks an index or a size: any integer type will do, but a constant must fit an int. */
  boolean requireInteger(Operand operand, String role, boolean negativeAllowed) {
    if (!checker.untyped.convert(operand, Basic.INT)) {
      return false;
    }
    if (!allBasic(operand.type, Basic::isInteger)) {
      return reject(operand, "invalid argument: %s %s must be integer", role, operand);
    }
    if (operand.value instanceof IntConstant value) {
      if (value.signum() < 0 && !negativeAllowed) {
        return reject(operand, "invalid argument: %s %s must not be negative", role, operand);
      }
      if (checker.untyped.represent(value, Basic.INT) == null) {
        return reject(operand, "invalid argument: %s %s overflows int", role, operand);
      }
    }
    return true;
  }
}
