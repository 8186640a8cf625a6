package jgo.testsuite.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import jgo.testsuite.random.GoType.Dynamic;
import jgo.testsuite.random.GoType.Func;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.Scope.Variable;

/**
 * Blocks, assignments and calls. A call that has effects is all that its statement does, since the
 * language does not say whether variables are read before or after it.
 */
final class Statements {
  /** A function of the program; a generic one takes {@link Int#GENERIC} among its types. */
  record Callee(String name, boolean generic, List<GoType> parameters, List<GoType> results) {}

  private final Dice dice;
  private final Types types;
  private final Values values;
  private final Numbers numbers;
  private final Places places;
  private final Control control;
  private final Hazards hazards;
  private final Idioms idioms;
  private final List<Callee> callees = new ArrayList<>();
  private int budget;

  Statements(Dice dice, Types types) {
    this.dice = dice;
    this.types = types;
    values = new Values(dice, types, this);
    numbers = values.numbers();
    places = new Places(dice, numbers);
    control = new Control(dice, types, values, this);
    hazards = new Hazards(dice, types, values);
    idioms = new Idioms(dice, types, values);
  }

  Values values() {
    return values;
  }

  /** Lets all later code call a function. */
  void offer(Callee callee) {
    callees.add(callee);
  }

  /** Returns a function's body of about so many statements, and makes its variables count. */
  Code body(Scope scope, int size) {
    budget = size;
    return block(scope, 3, size);
  }

  Code block(Scope scope, int depth) {
    return block(scope, depth, dice.between(1, 3));
  }

  private Code block(Scope outer, int depth, int length) {
    List<Code> lines = new ArrayList<>();
    Scope scope = outer;
    for (int i = 0; i < length && (i == 0 || budget > 0); i++) {
      budget--;
      if (i < length - 1 && dice.oneIn(4)) {
        GoType type = types.any();
        String name = dice.name("v");
        lines.add(Code.of("$0 := $1; _ = $0\n", name, values.of(scope, type, 2)).declaring(name));
        scope = scope.with(name, type);
      } else {
        lines.add(
            line(
                depth > 0 && budget > 0 && dice.below(5) < 2
                    ? control.statement(scope, depth - 1)
                    : simple(scope)));
      }
    }
    lines.add(notes(scope.variables().subList(outer.variables().size(), scope.variables().size())));
    return Code.join("", lines);
  }

  /** Adds most of the variables to the checksum; the others are left for dead. */
  Code notes(List<Variable> variables) {
    return Code.join(
        "",
        variables.stream()
            .filter(_ -> !dice.oneIn(8))
            .map(each -> line(Code.of("Note($0)", types.hash(each.type(), each))))
            .toList());
  }

  static Code line(Code statement) {
    return Code.of("$0\n", statement).or(Code.NOTHING);
  }

  Code functionValue(Scope scope, Func type, int depth) {
    String name = dice.name("v");
    Scope inner = scope.inFunctionValue(type.result()).with(name, type.parameter());
    Code body = depth >= 0 && budget > 0 ? block(inner, 1) : Code.NOTHING;
    return Code.of(
        "(func($0 $1) $2 {\n$3return $4 })",
        name,
        type.parameter(),
        type.result(),
        body,
        values.assignable(inner, type.result(), Math.min(depth, 1)));
  }

  Code simple(Scope scope) {
    if (scope.recovers() && dice.oneIn(4)) {
      return hazards.statement(scope);
    }
    Optional<Code> statement =
        switch (dice.below(25)) {
          case 23, 24 -> Optional.of(new Formulas(dice, numbers, types.integer()).statement(scope));
          case 0, 1 -> Optional.of(Code.of("Disturb()"));
          case 20, 21 -> Optional.of(new Kernels(dice, types, values).statement(scope));
          case 22 -> Optional.of(new Callbacks(dice, types, this).statement(scope));
          case 2, 3, 4 ->
              call(scope)
                  .map(
                      call ->
                          scope.mayRecur() || scope.loops().size() > 1
                              ? Code.of("if Spend() { $0 }", call)
                              : call);
          case 5, 6, 7 -> idioms.statement(scope);
          case 8 ->
              places.writable(scope, _ -> true).map(place -> parallelAssignment(scope, place));
          case 9, 10, 11 ->
              places.writable(scope, Int.class::isInstance).map(place -> update(scope, place));
          case 12 -> Optional.empty();
          case 13, 14 ->
              places
                  .writable(scope, type -> !type.isScalar())
                  .map(place -> assignment(scope, place));
          default -> places.writable(scope, _ -> true).map(place -> assignment(scope, place));
        };
    return statement.orElseGet(() -> note(scope));
  }

  private Code note(Scope scope) {
    GoType type = types.any();
    return Code.of("Note($0)", types.hash(type, values.of(scope, type, 2)));
  }

  private Code assignment(Scope scope, Places.Place place) {
    return Code.of(
        "$0 = $1", place.code(), values.assignable(scope, place.type(), dice.between(0, 3)));
  }

  private Code update(Scope scope, Places.Place place) {
    return dice.oneIn(5)
        ? Code.of("$0$1", place.code(), dice.word("++ --"))
        : Code.of(
            "$0 $1= $2",
            place.code(),
            dice.word(Numbers.OPERATORS),
            values.assignable(scope, place.type(), 2));
  }

  private Code parallelAssignment(Scope scope, Places.Place first) {
    if (dice.oneIn(2)) {
      return Code.of(
          "$0, $1 = $1, $0",
          first.code(),
          places.writable(scope, first.type()::equals).orElseThrow().code());
    }
    Places.Place second = places.writable(scope, _ -> true).orElseThrow();
    return Code.of(
        "$0, $1 = $2, $3",
        first.code(),
        second.code(),
        values.of(scope, first.type(), 1),
        values.of(scope, second.type(), 1));
  }

  private Optional<Code> call(Scope scope) {
    Optional<Places.Place> target =
        places.readable(
            scope,
            type ->
                type instanceof Func || type instanceof Dynamic dynamic && dynamic.hasMethods());
    if (target.isEmpty() || dice.oneIn(3)) {
      return callees.isEmpty() ? Optional.empty() : Optional.of(call(scope, dice.any(callees)));
    }
    Code code = target.get().code();
    if (target.get().type() instanceof Func type) {
      return Optional.of(
          receive(
              scope,
              List.of(type.result()),
              Code.of("$0($1)", code, values.assignable(scope, type.parameter(), 1))));
    }
    return Optional.of(
        Code.of(
            dice.word("$0.Set($1) $0.Set($1) Same($0.Set)($1)"),
            code,
            numbers.operand(scope, Int.BYTE, 1)));
  }

  Code call(Scope scope, Callee callee) {
    Int argument = types.integer();
    Function<GoType, GoType> instantiate = type -> type.equals(Int.GENERIC) ? argument : type;
    List<Code> arguments =
        callee.parameters().stream()
            .map(instantiate)
            .map(type -> values.assignable(scope, type, dice.below(2)))
            .toList();
    String name = callee.generic() ? callee.name() + "[" + argument + "]" : callee.name();
    return receive(
        scope,
        callee.results().stream().map(instantiate).toList(),
        Code.of(
            "$0($1)", dice.oneIn(6) ? "Opaque(" + name + ")" : name, Code.join(", ", arguments)));
  }

  private Code receive(Scope scope, List<GoType> results, Code call) {
    List<Variable> temporaries =
        results.stream().map(type -> new Variable(dice.name("r"), type, true)).toList();
    List<Code> uses =
        temporaries.stream()
            .map(
                result ->
                    places
                        .writable(scope, result.type()::equals)
                        .filter(_ -> dice.oneIn(2))
                        .map(place -> Code.of("$0 = $1", place.code(), result))
                        .orElseGet(() -> Code.of("Note($0)", types.hash(result.type(), result)))
                        .or(Code.of("_ = $0", result)))
            .toList();
    return Code.of("{ $0 := $1; $2 }", Code.join(", ", temporaries), call, Code.join("; ", uses));
  }
}
