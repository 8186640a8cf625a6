package jgo.testsuite.random;

import java.util.List;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.Real;

/**
 * Counted loops without branches over slices and arrays, which compilers unroll and run on vectors.
 * The slices may overlap, and may end too soon.
 */
final class Kernels {
  private static final List<String> HEADERS =
      List.of(
          "i := range to",
          "i := range to",
          "i := range from",
          "i := 0; i < len(to); i++",
          "i := 0; i < len(to)-1; i++",
          "i := 1; i < len(to); i++",
          "i := 0; i <= len(from)-2; i++",
          "i := 0; i < len(to); i += 2",
          "i := len(to)-1; i >= 0; i--",
          "i := range uint8(len(to))",
          "i := uint(1); i < uint(len(to)); i++",
          "i := range $0",
          "i := $0; i > 0; i--",
          "i := int8(0); i != $0; i++");

  private static final String ELEMENTS =
      "to[i] to[i] from[i] from[i] from[i] from[i] from[i+1] from[i+3] k k from[0] to[len(to)/2]"
          + " to[i-1] to[i+1] total";

  private final Dice dice;
  private final Types types;
  private final Values values;

  Kernels(Dice dice, Types types, Values values) {
    this.dice = dice;
    this.types = types;
    this.values = values;
  }

  /** Fills two arrays, runs a loop over parts of them, and notes all that they then hold. */
  Code statement(Scope scope) {
    GoType type =
        switch (dice.below(8)) {
          case 0 -> types.any();
          case 1, 2 -> dice.any(List.of(Real.values()));
          default -> dice.any(Int.ALL);
        };
    int longest = isNumber(type) ? 63 : 7;
    return Code.of(
        "{ k := $0; var a, b [$1]$2; for i := range a { a[i], b[i] = $3, $3 }\n"
            + "$4\n"
            + "for i := range a { Note(Mix($5, $6)) } }",
        values.of(scope, type, 0),
        2 * longest + 8,
        type,
        noise(type),
        call(scope, type, longest),
        types.hash(type, "a[i]"),
        types.hash(type, "b[i]"));
  }

  private Code noise(GoType type) {
    return switch (type) {
      case Int _ -> Code.of("$0(Noise())", type);
      case Real _ -> Code.of("$0(Noise()>>40) / 64", type);
      default -> Code.of("Pick(Noise() < 0, k, $0)", values.simplest(type));
    };
  }

  private Code call(Scope scope, GoType type, int longest) {
    Code length =
        Code.of("int($0&$1)^$2", values.numbers().variable(scope), longest, dice.below(longest));
    String array = "[" + dice.between(1, dice.oneIn(2) ? 7 : longest) + "]" + type;
    String shape = dice.any(List.of(array, "*" + array, "[]" + type, "[]" + type, "[]" + type));
    return Code.of(
        "n := $0; Guard(func() { r := func(to $1, from []$2, k $2) $2 {\n"
            + "total := k; for $3 { _ = i\n"
            + "$4}\n"
            + "$5return total }(($1)(a[$6:][:$7]), $8, k); _ = n; Note($9) })",
        length,
        shape,
        type,
        Code.of(dice.any(HEADERS), dice.below(10)),
        Code.join("", dice.several(1, dice.oneIn(2) ? 1 : 3, () -> Statements.line(step(type)))),
        shape.equals(array) ? "copy(b[:], to[:]); " : "",
        offset(scope, longest),
        shape.endsWith(array) ? longest : "n",
        Code.of(
            "$0[$1:]$2",
            dice.word("a b"),
            offset(scope, longest),
            dice.word("[:] [:] [:n+3] [:n] [:n/2]")),
        types.hash(type, "r"));
  }

  private Code offset(Scope scope, int longest) {
    return dice.oneIn(2)
        ? Code.of("$0", dice.below(4))
        : Code.of("$0&$1", values.numbers().variable(scope), longest >> dice.below(3));
  }

  private Code step(GoType type) {
    if (dice.oneIn(12)) {
      return Code.of("to[i], from[i] = from[i], to[i]");
    }
    String target = dice.word("to[i] to[i] to[i] to[i] total total from[i] to[i+1]");
    boolean updates = isNumber(type) && (target.equals("total") || dice.oneIn(2));
    // A product that is not converted may be fused with a sum in a later statement.
    String operator = type instanceof Real ? dice.word("+ - - /") : operator(type);
    return Code.of(
        "$0 $1= $2",
        target,
        updates ? operator : "",
        term(type, isNumber(type) ? dice.below(3) : 0));
  }

  private Code term(GoType type, int depth) {
    if (depth == 0) {
      return isNumber(type) && dice.oneIn(20)
          ? Code.of("$0(i)", type)
          : Code.of(dice.word(ELEMENTS));
    }
    Code left = term(type, dice.below(depth));
    Code code =
        switch (dice.below(8)) {
          case 0, 1 ->
              type instanceof Int integer
                  ? Code.of("($0 $1 $2)", left, dice.word("<< >>"), dice.below(integer.bits() + 2))
                  : Code.of("$0(math.$1(float64($2)))", type, dice.word("Sqrt Abs"), left);
          case 2 -> Code.of("$0($1 $2 $3)", type, left, operator(type), values.constant(type));
          case 3 -> Code.of(dice.word("(-$0) min($0,$1) max($0,$1)"), left, term(type, 0));
          default -> Code.of("$0($1 $2 $3)", type, left, operator(type), term(type, depth - 1));
        };
    return code.or(left);
  }

  private String operator(GoType type) {
    return dice.word(type instanceof Int ? Numbers.OPERATORS : "+ - * /");
  }

  private static boolean isNumber(GoType type) {
    return type instanceof Int || type instanceof Real;
  }
}
