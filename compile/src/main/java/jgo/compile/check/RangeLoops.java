package jgo.compile.check;

import java.util.List;
import jgo.compile.syntax.Expression;
import jgo.compile.syntax.Expression.Name;
import jgo.compile.syntax.Statement.Range;
import jgo.compile.types.Array;
import jgo.compile.types.Basic;
import jgo.compile.types.Channel;
import jgo.compile.types.MapType;
import jgo.compile.types.Signature;
import jgo.compile.types.Slice;
import jgo.compile.types.Type;
import jgo.compile.types.Types;
import jgo.compile.types.Universe;
import jgo.compile.types.Variable;
import org.jspecify.annotations.Nullable;

/** Loops with a range clause, in a scope already opened. */
final class RangeLoops extends Rules {
  private static final String ITERATOR = "func must be func(yield func(...) bool): ";

  RangeLoops(Checker checker) {
    super(checker);
  }

  void check(Range loop) {
    Operand operand = value(loop.operand());
    List<Type> yielded = operand.isInvalid() ? null : iterationTypes(operand);
    List<Expression> targets = loop.targets();
    if (yielded != null && targets.size() > yielded.size()) {
      Expression extra = targets.get(yielded.size());
      switch (yielded.size()) {
        case 0 -> error(extra, "range over %s permits no iteration variables", operand);
        case 1 -> error(extra, "range over %s permits only one iteration variable", operand);
        default -> error(extra, "range clause permits at most two iteration variables");
      }
    }
    // The type of an untyped count is that of the variable which receives it.
    boolean untypedCount =
        yielded != null && operand.isUntyped() && Types.basic(operand.type).isInteger();
    boolean anyDeclared = false;
    for (int i = 0; i < targets.size(); i++) {
      Type type = yielded != null && i < yielded.size() ? yielded.get(i) : Basic.INVALID;
      if (loop.define()) {
        anyDeclared |= declare(targets.get(i), Types.defaultType(type));
      } else {
        assign(
            targets.get(i), untypedCount && i == 0 ? operand : Operand.value(targets.get(i), type));
      }
    }
    if (loop.define() && !anyDeclared) {
      error(loop.rangePosition(), "no new variables on left side of :=");
    }
    if (yielded != null) {
      checker.assignability.assignDefault(operand, "range clause");
    }
    checker.statements.block(loop.body());
  }

  private boolean declare(Expression target, Type type) {
    if (!(target instanceof Name name)) {
      error(target, "cannot declare %s", target);
      return false;
    }
    if (!name.isBlank()) {
      checker.declarations.declareLocal(name, checker.declarations.newLocal(name, type)).used |=
          !isValid(type);
    }
    return !name.isBlank();
  }

  private void assign(Expression target, Operand source) {
    Type type = checker.assignments.targetType(target);
    boolean count = source.isUntyped();
    if (type != null
        && checker.assignability.assign(source, type, count ? "range clause" : "assignment")
        && count
        && !source.isInvalid()
        && !allBasic(source.type, Basic::isInteger)) {
      error(target, "cannot use iteration variable of type %s", source.type);
    }
  }

  /** The types of the values that each iteration gives; null after an error. */
  private @Nullable List<Type> iterationTypes(Operand operand) {
    Type core = Types.coreType(operand.type);
    Array array = Builtins.arrayOf(core);
    return switch (array != null ? array : core) {
      case null -> refuse(operand, whyNoCoreType(operand.type));
      case Array fixed -> List.of(Basic.INT, fixed.element());
      case Slice slice -> List.of(Basic.INT, slice.element());
      case MapType map -> List.of(map.key(), map.element());
      case Basic basic when basic.isString() -> List.of(Basic.INT, Universe.RUNE);
      case Basic basic when basic.isInteger() ->
          isAllowed(operand, 22) ? List.of(operand.type) : null;
      case Channel channel ->
          channel.direction() == Channel.Direction.SEND
              ? refuse(operand, format("receive from send-only channel %s", operand.type))
              : List.of(channel.element());
      case Signature iterator -> isAllowed(operand, 23) ? yieldedTypes(operand, iterator) : null;
      default -> fail(operand.expression, "cannot range over %s", operand);
    };
  }

  private boolean isAllowed(Operand operand, int version) {
    return require(operand.position(), version, "cannot range over %s:", operand);
  }

  private @Nullable List<Type> refuse(Operand operand, String reason) {
    return fail(operand.expression, "cannot range over %s: %s", operand, reason);
  }

  private @Nullable List<Type> yieldedTypes(Operand operand, Signature iterator) {
    if (iterator.parameters().size() != 1) {
      return refuse(operand, ITERATOR + "wrong argument count");
    }
    if (!iterator.results().isEmpty()) {
      return refuse(operand, ITERATOR + "unexpected results");
    }
    Type parameter = iterator.parameters().getFirst().type();
    Type core = Types.coreType(parameter);
    if (!(core instanceof Signature callback)) {
      return refuse(
          operand,
          ITERATOR
              + (core == null
                  ? "in yield type, " + whyNoCoreType(parameter)
                  : "argument is not func"));
    }
    if (callback.parameters().size() > 2) {
      return refuse(operand, ITERATOR + "yield func has too many parameters");
    }
    if (!Types.identical(callback.resultType(), Basic.BOOL)) {
      boolean renamed = Types.basic(callback.resultType()).isBoolean();
      return refuse(
          operand,
          ITERATOR
              + (renamed
                  ? "yield func returns user-defined boolean, not bool"
                  : "yield func does not return bool"));
    }
    return callback.parameters().stream().map(Variable::type).toList();
  }
}
