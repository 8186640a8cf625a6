package jgo.testsuite.random;

import java.util.List;
import jgo.testsuite.random.GoType.Int;

/**
 * Small expressions in two unknowns and a few constants, each noted by itself. An identity that is
 * wrong rarely applies within a larger expression, and more rarely shows in its value.
 */
final class Formulas {
  private static final List<String> FAMILIES =
      List.of("+ -", "+ - *", "& |", "| ^", "& ^ &^", "+ - & | ^");

  private final Dice dice;
  private final Numbers numbers;
  private final Int type;

  Formulas(Dice dice, Numbers numbers, Int type) {
    this.dice = dice;
    this.numbers = numbers;
    this.type = type;
  }

  Code statement(Scope scope) {
    return Code.of(
        "{ x, y := Opaque($0), Opaque($1); _, _ = x, y\n$2}",
        numbers.integer(scope, type, 0),
        numbers.integer(scope, type, 0),
        Code.join("", dice.several(8, 16, () -> Statements.line(note()))));
  }

  private Code note() {
    String operators = dice.any(FAMILIES);
    return dice.oneIn(4)
        ? Code.of(
            "Note(Pick[uint64]($0($1 $2 $3), 1, 2))",
            dice.oneIn(2) ? "!" : "",
            formula(operators, dice.below(2)),
            dice.word(Numbers.RELATIONS),
            formula(operators, dice.below(2)))
        : Code.of("Note(uint64($0))", formula(operators, dice.oneIn(4) ? 3 : 2));
  }

  private Code formula(String operators, int size) {
    if (size == 0) {
      return dice.below(5) < 2
          ? Code.of("Same[$0]($1)", type, numbers.constant(type))
          : Code.of(dice.word("x x x x y y y (-x) (^x)"));
    }
    int left = dice.below(size);
    return Code.of(
        "($0 $1 $2)",
        formula(operators, left),
        dice.word(operators),
        formula(operators, size - 1 - left));
  }
}
