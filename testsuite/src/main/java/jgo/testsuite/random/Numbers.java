package jgo.testsuite.random;

import java.util.List;
import java.util.Map;
import jgo.testsuite.random.GoType.Basic;
import jgo.testsuite.random.GoType.Dynamic;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.MapOf;
import jgo.testsuite.random.GoType.Real;
import jgo.testsuite.random.GoType.Slice;
import jgo.testsuite.random.Scope.Variable;

/**
 * Expressions of numeric and boolean types. They have no effects and never panic, so the order of
 * their evaluation does not matter. Only {@link #operand} and {@link #constant} can give a
 * constant, which the type checker would hold to the range of its type.
 */
final class Numbers {
  static final String RELATIONS = "== != < <= > >=";
  static final String OPERATORS = "+ + - - * & | ^ &^";
  private static final String REALS = "0 1 -1 0.5 2 -2.5 3 0.1 1e10 16777217 1e-30 3e38";

  private final Dice dice;
  private final Types types;
  private final Values values;
  private final Places places;

  Numbers(Dice dice, Types types, Values values) {
    this.dice = dice;
    this.types = types;
    this.values = values;
    this.places = new Places(dice, this);
  }

  /** Returns a literal near zero, a power of two or an end of the type's range. */
  Code constant(Int type) {
    long bits =
        switch (dice.below(10)) {
          case 0 -> dice.bits() >> dice.below(64);
          case 1, 2 -> (1L << dice.below(type.bits())) - dice.below(2);
          case 3 -> (1L << type.bits() - 1) + dice.between(-2, 1);
          case 4 -> dice.oneIn(2) ? -dice.between(1, 3) : -1L << dice.below(type.bits());
          default -> dice.below(dice.oneIn(2) ? 4 : 12);
        };
    int spare = 64 - type.bits();
    return Code.of(
        type.signed()
            ? Long.toString(bits << spare >> spare)
            : Long.toUnsignedString(bits << spare >>> spare));
  }

  Code realConstant() {
    return Code.of(dice.word(REALS));
  }

  /** Returns an integer variable of any type. */
  Code variable(Scope scope) {
    List<Variable> integers =
        scope.variables().stream().filter(each -> each.type() instanceof Int).toList();
    return Code.of(integers.isEmpty() ? "Same(1)" : dice.recent(integers).name());
  }

  Code operand(Scope scope, Int type, int depth) {
    return dice.oneIn(3) ? constant(type) : integer(scope, type, depth);
  }

  Code integer(Scope scope, Int type, int depth) {
    if (depth <= 0) {
      return leaf(scope, type, constant(type));
    }
    Code left = integer(scope, type, dice.below(depth));
    Code code =
        switch (dice.below(20)) {
          case 0, 1, 2 -> Code.of("$0($1)", type, integer(scope, types.integer(), depth - 1));
          case 3 -> Code.of("($0 $1 $2)", left, dice.word("/ %"), divisor(scope, type, depth - 1));
          case 4, 5 ->
              Code.of("($0 $1 $2)", left, dice.word("<< >>"), shiftCount(scope, type, depth - 1));
          case 6 ->
              Code.of(
                  "Pick[$0]($1, $2, $3)",
                  type,
                  condition(scope, depth - 1),
                  left,
                  operand(scope, type, 0));
          case 7 ->
              Code.of(
                  "$0($1)",
                  type,
                  dice.oneIn(2) ? bitFunction(scope, left) : fromOtherType(scope, depth - 1));
          case 8 -> Code.of("($0$1)", dice.word("- ^"), left);
          case 9 ->
              Code.of("$0($1, $2)", dice.word("min max"), left, operand(scope, type, depth - 1));
          case 10, 11, 12 -> withRepeats(scope, type, left);
          case 13 -> Code.of("($0 $1 $2)", constant(type), dice.word(OPERATORS), left);
          default ->
              Code.of("($0 $1 $2)", left, dice.word(OPERATORS), operand(scope, type, depth - 1));
        };
    return code.or(values.simplest(type), left);
  }

  /** Shapes that algebraic rules look for, and their near misses. */
  private Code withRepeats(Scope scope, Int type, Code left) {
    String shape =
        dice.any(
            List.of(
                "(($0 $3 $1) $4 $0)",
                "(($0 $3 $1) $4 $1)",
                "($0 $4 ($0 $3 $1))",
                "($1 $4 ($0 $3 $1))",
                "(($0 $3 $1) $4 ($0 $3 $2))",
                "(($0 $3 $1) $3 $2)",
                "($2 $4 ($1 $3 $0))",
                "($0<<$5 $4 $0>>$6)",
                "($0<<$5>>$5)",
                "($0>>$5<<$5)",
                "($0>>$5>>$6)"));
    int count = dice.between(1, type.bits() - 1);
    return Code.of(
        shape,
        left,
        operand(scope, type, 0),
        operand(scope, type, 0),
        dice.word("+ - + - * & | ^"),
        dice.word("+ - + - & | ^"),
        count,
        type.bits() - count);
  }

  private Code divisor(Scope scope, Int type, int depth) {
    Code constant = constant(type);
    return dice.oneIn(3) || constant.text(Map.of()).equals("0")
        ? Code.of("($0|1)", integer(scope, type, depth))
        : constant;
  }

  private Code shiftCount(Scope scope, Int type, int depth) {
    return switch (dice.below(4)) {
      case 0 ->
          Code.of(
              "$0($1)", dice.word("uint8 uint32 uint64"), integer(scope, types.integer(), depth));
      case 1 ->
          Code.of("($0 & $1)", integer(scope, types.integer(), depth), dice.word("7 15 31 63 127"));
      default -> Code.of("$0", dice.below(type.bits() + 2));
    };
  }

  private Code bitFunction(Scope scope, Code argument) {
    int width = 8 << dice.below(4);
    return switch (dice.below(6)) {
      case 0 ->
          Code.of(
              "bits.RotateLeft$0(uint$0($1), int($2))",
              width,
              argument,
              operand(scope, Int.BYTE, 0));
      case 1 -> Code.of("bits.ReverseBytes$0(uint$0($1))", Math.max(width, 16), argument);
      case 2 ->
          Code.of(
              "Chain(uint64($0), $1, $2, $3)",
              argument,
              operand(scope, Int.UINT64, 0),
              operand(scope, Int.UINT64, 0),
              operand(scope, Int.UINT64, 0));
      default ->
          Code.of(
              "bits.$0$1(uint$1($2))",
              dice.word("TrailingZeros LeadingZeros Len OnesCount Reverse"),
              width,
              argument);
    };
  }

  /** Returns an integer of any type that is drawn from a value that is not one. */
  private Code fromOtherType(Scope scope, int depth) {
    GoType type = types.any();
    Code value = values.of(scope, type, depth);
    return switch (type) {
      case Real _ -> Code.of("int32(Tame(float64($0)))", value);
      case Slice _, MapOf _ -> Code.of("len($0)", value);
      case Basic basic when basic == Basic.STRING ->
          Code.of(dice.word("len($0) $0[0] []rune($0)[0] len([]rune($0))"), value);
      case Dynamic dynamic when dynamic.hasMethods() ->
          Code.of("$0.Get($1)", value, operand(scope, Int.UINT32, 0));
      default -> types.hash(type, value);
    };
  }

  /** Each operation is converted, which forbids fusing it with the next. */
  Code real(Scope scope, Real type, int depth) {
    if (depth <= 0) {
      return leaf(scope, type, realConstant());
    }
    Code left = real(scope, type, dice.below(depth));
    Code code =
        switch (dice.below(9)) {
          case 0 -> Code.of("$0($1)", type, integer(scope, types.integer(), depth - 1));
          case 1 ->
              Code.of("$0($1)", type, real(scope, dice.any(List.of(Real.values())), depth - 1));
          case 2 -> Code.of("$0($1, $2)", dice.word("min max"), left, real(scope, type, depth - 1));
          case 3 ->
              Code.of(
                  "$0(math.$1(float64($2)))",
                  type,
                  dice.word("Floor Ceil Trunc RoundToEven Abs Sqrt"),
                  left);
          case 4 -> Code.of("(-$0)", left);
          case 5 -> Code.of("$0($1 $2 $3)", type, left, dice.word("+ - * /"), realConstant());
          default ->
              Code.of(
                  "$0($1 $2 $3)", type, left, dice.word("+ - * /"), real(scope, type, depth - 1));
        };
    return code.or(values.simplest(type), left);
  }

  Code condition(Scope scope, int depth) {
    Code code =
        switch (dice.below(depth > 0 ? 12 : 8)) {
          case 0, 1, 2 -> comparison(scope, types.any(), depth);
          case 3 ->
              Code.of("($0&$1 $2 0)", variable(scope), 1 << dice.below(7), dice.word("== !="));
          case 4, 5 -> Code.of("($0 $1 $2)", variable(scope), dice.word(RELATIONS), dice.below(6));
          case 6, 7 -> comparison(scope, types.integer(), depth);
          case 8 -> Code.of("(!$0)", condition(scope, depth - 1));
          default -> {
            Code left = condition(scope, depth - 1);
            Code right = condition(scope, depth - 1);
            yield Code.of("($0 $1 $2)", left, dice.word("&& || && || != =="), right)
                .or(left, right);
          }
        };
    return code.or(Code.of("Same(true)"), Code.of("Same(false)"));
  }

  private Code comparison(Scope scope, GoType type, int depth) {
    if (type instanceof Int integer) {
      return Code.of(
          "($0 $1 $2)",
          integer(scope, integer, depth),
          dice.word(RELATIONS),
          operand(scope, integer, dice.below(depth + 1)));
    }
    if (!type.isComparable()) {
      return comparison(scope, types.integer(), depth);
    }
    String relation = dice.word(type.isScalar() && type != Basic.BOOL ? RELATIONS : "== !=");
    return Code.of(
        "($0 $1 $2)", values.of(scope, type, depth), relation, values.of(scope, type, 0));
  }

  private Code leaf(Scope scope, GoType type, Code constant) {
    if (dice.oneIn(8)) {
      return Code.of("Same[$0]($1)", type, constant);
    }
    return places
        .readable(scope, type::equals)
        .map(Places.Place::code)
        .orElseGet(() -> Code.of("$0($1)", type, variable(scope)))
        .or(values.simplest(type));
  }
}
