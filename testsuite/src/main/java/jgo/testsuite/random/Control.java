package jgo.testsuite.random;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jgo.testsuite.random.GoType.Array;
import jgo.testsuite.random.GoType.Basic;
import jgo.testsuite.random.GoType.Dynamic;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.Ring;
import jgo.testsuite.random.GoType.Slice;
import jgo.testsuite.random.Scope.Variable;

/** Branches, loops and deferred calls. Every loop ends after a few rounds. */
final class Control {
  private final Dice dice;
  private final Types types;
  private final Values values;
  private final Statements statements;
  private final Numbers numbers;
  private final Places places;

  Control(Dice dice, Types types, Values values, Statements statements) {
    this.dice = dice;
    this.types = types;
    this.values = values;
    this.statements = statements;
    this.numbers = values.numbers();
    this.places = new Places(dice, numbers);
  }

  Code statement(Scope scope, int depth) {
    return switch (dice.below(20)) {
      case 0, 1, 2 -> countedLoop(scope, depth);
      case 3, 4 -> rangeLoop(scope, depth);
      case 5, 6 -> valueSwitch(scope, depth);
      case 7 -> typeSwitch(scope, depth);
      case 8 -> gotos(scope, depth);
      case 9, 10 -> literal(scope, depth);
      case 11 -> deferred(scope, depth);
      case 12, 13 -> exit(scope);
      case 14, 15 -> relatedConditions(scope, depth);
      default -> branch(scope, numbers.condition(scope, dice.below(3)), depth);
    };
  }

  private Code branch(Scope scope, Code condition, int depth) {
    Code then = statements.block(scope, depth);
    Code otherwise = dice.oneIn(2) ? Code.NOTHING : statements.block(scope, depth);
    return Code.of("if $0 {\n$1} else {\n$2}", condition, then, otherwise)
        .or(Code.of("{\n$0}", then), Code.of("{\n$0}", otherwise));
  }

  /** Tests a value twice, so that the first test nearly or quite settles the second. */
  private Code relatedConditions(Scope scope, int depth) {
    Int type = types.integer();
    Code left = numbers.integer(scope, type, dice.below(2));
    Code right = numbers.operand(scope, type, 0);
    Code first = Code.of("$0 $1 $2", left, dice.word(Numbers.RELATIONS), right);
    Code second =
        Code.of(
            dice.any(
                List.of(
                    "$0 $1 $2",
                    "$2 $1 $0",
                    "$0+1 $1 $2",
                    "$0-1 $1 $2",
                    "$0 $1 $3",
                    "$0 $1 Same[$4]($2)+1",
                    "uint64($0) $1 uint64(Same[$4]($2))")),
            left,
            dice.word(Numbers.RELATIONS),
            right,
            numbers.operand(scope, type, 0),
            type);
    Code inner = Code.of("if $0 { Note($1) }", second, dice.below(100));
    return Code.of(
        dice.any(List.of("if $0 {\n$1\n$2}", "if $0 {\n$2} else {\n$1\n}", "if $0 {\n$2}\n$1")),
        first,
        inner,
        statements.block(scope, depth));
  }

  private Code countedLoop(Scope scope, int depth) {
    Int type = dice.oneIn(2) ? Int.INT : types.integer();
    Variable counter = new Variable(dice.name("i"), type, false);
    if (dice.oneIn(2)) {
      String header =
          dice.any(
              List.of(
                  "$0 := $1(0); $0 < $2; $0++",
                  "$0 := $1($2); $0 > 0; $0--",
                  "$0 := $1(0); $0 <= $2; $0 += 2",
                  "$0 := range $1($3 & 3)"));
      return loop(
          scope.with(counter),
          Code.of(header, counter, type, dice.between(1, 5), numbers.variable(scope)),
          Code.of("_ = $0", counter),
          depth);
    }
    // The counter may wrap around, so another one ends the loop.
    String fuel = dice.name("n");
    Code header =
        Code.of(
            "$0 := $1($2); $0 $3 $4; $0 $5 $6",
            counter,
            type,
            numbers.operand(scope, type, 0),
            dice.word("< <= > >= !="),
            numbers.operand(scope, type, 0),
            dice.word("+= -="),
            dice.word("1 1 2 3 100"));
    Code guard =
        Code.of(
            "if $0++; $0 > 4 { break }; if $1 $2 $3 { Note(1) }",
            fuel,
            counter,
            dice.word(Numbers.RELATIONS),
            numbers.operand(scope, type, 0));
    return Code.of("{ $0 := 0\n$1 }", fuel, loop(scope.with(counter), header, guard, depth));
  }

  private Code rangeLoop(Scope scope, int depth) {
    Places.Place place =
        places
            .readable(
                scope,
                type ->
                    type instanceof Slice
                        || type instanceof Ring
                        || type == Basic.STRING
                        || type instanceof Array array && array.length() < 10)
            .orElse(null);
    if (place == null) {
      return countedLoop(scope, depth);
    }
    String index = dice.name("i");
    String value = dice.name("v");
    Code range = values.of(scope, place.type(), dice.below(2));
    Scope indexed = scope.with(new Variable(index, Int.INT, false));
    Code header =
        Code.of(
            "$0, $1 := range $2",
            index,
            value,
            place.type() instanceof Slice
                ? Code.of(dice.word("Clip($0) Backward(Clip($0))"), range)
                : range);
    Code use = Code.of("_, _ = $0, $1", index, value);
    return switch (place.type()) {
      case Ring ring ->
          loop(
              scope.with(value, ring.element()),
              Code.of("$0 := range $1.Three", value, range),
              Code.of("_ = $0", value),
              depth);
      case Slice slice -> loop(indexed.with(value, slice.element()), header, use, depth);
      case Array array -> loop(indexed.with(value, array.element()), header, use, depth);
      default ->
          loop(
              indexed.with(value, new Int("int32", 32, true)),
              header,
              Code.of("if $0 > 8 { break }; $1", index, use),
              depth);
    };
  }

  /** {@link RandomProgram} drops the label if nothing uses it. */
  private Code loop(Scope scope, Code header, Code first, int depth) {
    String label = dice.name("L");
    return Code.of(
        "$0: for $1 { $2\n$3}", label, header, first, statements.block(scope.inLoop(label), depth));
  }

  private Code exit(Scope scope) {
    Code condition = numbers.condition(scope, 1);
    if (!scope.loops().isEmpty() && !dice.oneIn(5)) {
      return Code.of(
          "if $0 { $1 $2 }", condition, dice.word("break continue"), dice.any(scope.loops()));
    }
    List<GoType> results = scope.results();
    if (results == null) {
      return statements.simple(scope);
    }
    return Code.of(
        "if $0 && $1&3 == 1 { return $2 }",
        condition,
        numbers.variable(scope),
        Code.join(", ", results.stream().map(type -> values.assignable(scope, type, 1)).toList()));
  }

  private Code valueSwitch(Scope scope, int depth) {
    GoType type = types.scalar() == Basic.STRING ? Basic.STRING : types.integer();
    boolean dense = type != Basic.STRING && dice.oneIn(2);
    List<String> constants =
        dice
            .several(
                2, 14, () -> dense ? "" + dice.below(12) : values.constant(type).text(Map.of()))
            .stream()
            .distinct()
            .toList();
    List<Code> clauses = new ArrayList<>();
    for (List<String> group : Lists.partition(constants, dice.between(1, 3))) {
      Code body =
          dice.oneIn(3) ? statements.block(scope, 0) : Code.of("Note($0)\n", dice.below(100));
      clauses.add(
          Code.of(
                  "case $0: $1$2",
                  Code.join(", ", group),
                  body,
                  dice.oneIn(6) ? "fallthrough\n" : "")
              .or(Code.NOTHING));
    }
    return Code.of(
        "switch $0$1 {\n$2default: $3}",
        values.of(scope, type, 1),
        dense ? dice.word("%13 &15 -1") : "",
        Code.join("", clauses),
        statements.block(scope, depth));
  }

  private Code typeSwitch(Scope scope, int depth) {
    Places.Place place = places.readable(scope, Dynamic.class::isInstance).orElse(null);
    if (place == null || !(place.type() instanceof Dynamic dynamic)) {
      return valueSwitch(scope, depth);
    }
    String name = dice.name("v");
    List<Code> clauses =
        dynamic.members().stream()
            .filter(_ -> !dice.oneIn(3))
            .map(
                member ->
                    Code.of(
                            "case $0: $1",
                            member,
                            statements.block(scope.with(name, member), depth))
                        .or(Code.NOTHING))
            .toList();
    return Code.of(
        "switch $0 := $1.(type) {\n$2default: _ = $0\n}",
        name,
        values.of(scope, dynamic, 1),
        Code.join("", clauses));
  }

  /** A loop with two ways in. */
  private Code gotos(Scope scope, int depth) {
    return Code.of(
        "{ $0 := 0\n"
            + "if $1 { goto $0b }\n"
            + "$0a: {\n"
            + "$2}\n"
            + "$0b: {\n"
            + "$3}\n"
            + "if $0++; $0 < 3 && $4 { goto $0a } }",
        dice.name("n"),
        numbers.condition(scope, 0),
        statements.block(scope, depth),
        statements.block(scope, depth),
        numbers.condition(scope, 0));
  }

  private Code literal(Scope scope, int depth) {
    Scope inner = scope.inFunction(List.of());
    return switch (dice.below(5)) {
      case 0 -> Code.of("func() {\n$0}()", statements.block(inner, depth));
      case 1 ->
          Code.of(
              "{ $0 := func() {\n$1}\n$0()\n$2$0() }",
              dice.name("c"),
              statements.block(inner, depth),
              statements.block(scope, 0));
      default ->
          Code.of(
              "func() { $0\n$1$2}()",
              recovery(scope),
              statements.block(inner.recovering(), depth),
              statements.block(inner.recovering(), 0));
    };
  }

  Code recovery(Scope scope) {
    return Code.of(
        "defer func() { Caught(recover())\n$0}()",
        dice.oneIn(2) ? Code.NOTHING : statements.block(scope.inFunction(List.of()), 0));
  }

  private Code deferred(Scope scope, int depth) {
    GoType type = types.any();
    String name = dice.name("v");
    Code argument = values.of(scope, type, 1);
    return dice.oneIn(3)
        ? Code.of("defer Note($0)", types.hash(type, argument))
        : Code.of(
            "defer func($0 $1) {\n$2}($3)",
            name,
            type,
            statements.block(scope.inFunction(List.of()).with(name, type), depth),
            argument);
  }
}
