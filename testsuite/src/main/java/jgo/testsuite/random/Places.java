package jgo.testsuite.random;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import jgo.testsuite.random.GoType.Array;
import jgo.testsuite.random.GoType.Pointer;
import jgo.testsuite.random.GoType.Ring;
import jgo.testsuite.random.GoType.Slice;
import jgo.testsuite.random.GoType.Struct;
import jgo.testsuite.random.Scope.Variable;

/** Paths from variables through fields, elements and pointers. Following one never panics. */
final class Places {
  /** An addressable expression, unless it was only wanted for reading. */
  record Place(Code code, GoType type) {}

  private final Dice dice;
  private final Numbers numbers;

  Places(Dice dice, Numbers numbers) {
    this.dice = dice;
    this.numbers = numbers;
  }

  Optional<Place> readable(Scope scope, Predicate<GoType> wanted) {
    return find(scope, wanted, false);
  }

  Optional<Place> writable(Scope scope, Predicate<GoType> wanted) {
    return find(scope, wanted, true);
  }

  private Optional<Place> find(Scope scope, Predicate<GoType> wanted, boolean writing) {
    List<Variable> roots =
        scope.variables().stream()
            .filter(each -> (each.assignable() || !writing) && each.type().reaches(wanted))
            .toList();
    if (roots.isEmpty()) {
      return Optional.empty();
    }
    Variable root = dice.recent(roots);
    Place place = new Place(Code.of(root.name()), root.type());
    while (true) {
      List<Place> steps =
          steps(scope, place).stream().filter(step -> step.type().reaches(wanted)).toList();
      if (steps.isEmpty() || wanted.test(place.type()) && dice.oneIn(3)) {
        return Optional.of(place);
      }
      place = dice.any(steps);
    }
  }

  private List<Place> steps(Scope scope, Place place) {
    Code from = place.code();
    return switch (place.type()) {
      case Struct struct ->
          struct.fields().stream()
              .map(field -> new Place(Code.of("$0.$1", from, field.name()), field.type()))
              .toList();
      case Array array ->
          List.of(
              new Place(
                  dice.oneIn(2)
                      ? Code.of("$0[$1]", from, dice.below(Math.min(array.length(), 4)))
                      : element(scope, from),
                  array.element()));
      case Slice slice ->
          List.of(
              new Place(
                  dice.oneIn(2)
                      ? Code.of(dice.word("$0[0] $0[len($0)-1] $0[len($0)/2]"), from)
                      : element(scope, from),
                  slice.element()));
      case Pointer pointer -> List.of(new Place(Code.of("(*$0)", from), pointer.element()));
      case Ring ring ->
          List.of(
              new Place(Code.of("$0.Value", from), ring.element()),
              new Place(Code.of("$0.Next", from), ring));
      default -> List.of();
    };
  }

  private Code element(Scope scope, Code sequence) {
    return Code.of("$0[uint($1)%uint(len($0))]", sequence, numbers.variable(scope));
  }
}
