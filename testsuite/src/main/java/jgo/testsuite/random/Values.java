package jgo.testsuite.random;

import java.util.Collections;
import java.util.Optional;
import jgo.testsuite.random.GoType.Array;
import jgo.testsuite.random.GoType.Basic;
import jgo.testsuite.random.GoType.Dynamic;
import jgo.testsuite.random.GoType.Func;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.MapOf;
import jgo.testsuite.random.GoType.Pointer;
import jgo.testsuite.random.GoType.Real;
import jgo.testsuite.random.GoType.Ring;
import jgo.testsuite.random.GoType.Slice;
import jgo.testsuite.random.GoType.Struct;

/** Expressions of any type. Like {@link Numbers}, they have no effects and are never constant. */
final class Values {
  private static final String STRINGS =
      "\"a\" \"b\" \"ab\" \"abc\" \"héllo\" \"\\xff\\x00\" \"世界\" \"12345678\""
          + " \"123456789abcdefghi\"";

  private final Dice dice;
  private final Statements statements;
  private final Numbers numbers;
  private final Places places;

  Values(Dice dice, Types types, Statements statements) {
    this.dice = dice;
    this.statements = statements;
    this.numbers = new Numbers(dice, types, this);
    this.places = new Places(dice, numbers);
  }

  Numbers numbers() {
    return numbers;
  }

  Code of(Scope scope, GoType type, int depth) {
    if (type instanceof Int integer) {
      return numbers.integer(scope, integer, depth);
    }
    if (type instanceof Real real) {
      return numbers.real(scope, real, depth);
    }
    Optional<Places.Place> place =
        depth <= 0 || dice.oneIn(3) ? places.readable(scope, type::equals) : Optional.empty();
    return place
        .map(Places.Place::code)
        .orElseGet(
            () ->
                depth > 0 && dice.oneIn(2)
                    ? derived(scope, type, depth - 1)
                    : fresh(scope, type, depth - 1))
        .or(simplest(type));
  }

  /** Like {@link #of}, or a constant, for where the context gives the type. */
  Code assignable(Scope scope, GoType type, int depth) {
    return type.isScalar() && dice.oneIn(4) ? constant(type) : of(scope, type, depth);
  }

  Code constant(GoType scalar) {
    return switch (scalar) {
      case Int integer -> numbers.constant(integer);
      case Real _ -> numbers.realConstant();
      default -> Code.of(dice.word(scalar == Basic.BOOL ? "true false" : STRINGS));
    };
  }

  /** Returns what shrinking puts in place of any value of a type. */
  Code simplest(GoType type) {
    return switch (type) {
      case Int _, Real _ -> Code.of("Same[$0](1)", type);
      case Basic basic -> Code.of(basic == Basic.BOOL ? "Same(true)" : "Same(\"a\")");
      case Struct struct ->
          Code.of(
              "($0{$1})",
              type,
              Code.join(
                  ", ",
                  struct.fields().stream()
                      .filter(field -> !field.type().allowsZero())
                      .map(field -> Code.of("$0: $1", field.name(), simplest(field.type())))
                      .toList()));
      case Array array ->
          Code.of(
              "($0{$1})",
              type,
              Code.join(
                  ", ",
                  Collections.nCopies(
                      type.allowsZero() ? 0 : array.length(), simplest(array.element()))));
      case Slice slice -> Code.of("($0{$1})", type, simplest(slice.element()));
      case MapOf _ -> Code.of("($0{})", type);
      case Pointer pointer -> Code.of("Ref($0)", simplest(pointer.element()));
      case Ring ring -> Code.of("Ring($0)", simplest(ring.element()));
      case Func function -> Code.of("($0 { return $1 })", type, simplest(function.result()));
      case Dynamic dynamic -> Code.of("($0)($1)", type, simplest(dynamic.members().getFirst()));
    };
  }

  private Code fresh(Scope scope, GoType type, int depth) {
    return switch (type) {
      case Basic basic when basic == Basic.BOOL && depth >= 0 -> numbers.condition(scope, depth);
      case Int _, Real _, Basic _ -> Code.of("Same[$0]($1)", type, constant(type));
      case Struct struct ->
          Code.of(
              "($0{$1})",
              type,
              Code.join(
                  ", ",
                  struct.fields().stream()
                      .filter(field -> !field.type().allowsZero() || !dice.oneIn(3))
                      .map(
                          field ->
                              Code.of(
                                  "$0: $1", field.name(), assignable(scope, field.type(), depth)))
                      .toList()));
      case Array array ->
          elements(
              scope,
              type,
              array.element(),
              type.allowsZero() ? dice.between(0, Math.min(array.length(), 5)) : array.length(),
              depth);
      case Slice slice when slice.element().allowsZero() && dice.oneIn(2) ->
          Code.of(
              "make($0, $1)",
              type,
              dice.oneIn(2) ? dice.between(1, 9) : Code.of("1+$0&7", numbers.variable(scope)));
      case Slice slice ->
          elements(
              scope,
              type,
              slice.element(),
              dice.between(1, slice.element().isScalar() ? 5 : 2),
              depth);
      case MapOf map ->
          Code.of(
              "($0{$1: $2})",
              type,
              assignable(scope, map.key(), depth),
              assignable(scope, map.element(), depth));
      case Pointer pointer -> pointer(scope, pointer.element(), depth);
      case Ring ring -> Code.of("Ring($0)", of(scope, ring.element(), depth));
      case Func function -> statements.functionValue(scope, function, depth);
      case Dynamic dynamic ->
          Code.of("($0)($1)", type, of(scope, dice.any(dynamic.members()), depth));
    };
  }

  private Code elements(Scope scope, GoType type, GoType element, int count, int depth) {
    return Code.of(
        "($0{$1})",
        type,
        Code.join(", ", dice.several(count, count, () -> assignable(scope, element, depth - 1))));
  }

  private Code pointer(Scope scope, GoType element, int depth) {
    Optional<Places.Place> place =
        dice.oneIn(3) ? Optional.empty() : places.writable(scope, element::equals);
    return place
        .map(found -> Code.of("(&$0)", found.code()))
        .orElseGet(() -> Code.of("$0($1)", dice.word("new Ref"), of(scope, element, depth)));
  }

  /** Returns a value that is computed from others. */
  private Code derived(Scope scope, GoType type, int depth) {
    Code first = of(scope, type, depth);
    Code code =
        switch (dice.oneIn(4) ? Basic.BOOL : type) {
          case Slice slice -> derivedSlice(scope, slice, first, depth);
          case Basic basic when basic == Basic.STRING -> derivedString(scope, first, depth);
          case Ring ring -> Code.of("$0.Push($1)", first, assignable(scope, ring.element(), depth));
          default -> passedThrough(scope, type, first);
        };
    return code.or(first);
  }

  private Code passedThrough(Scope scope, GoType type, Code value) {
    Optional<Places.Place> map =
        places.readable(scope, each -> each instanceof MapOf found && found.element().equals(type));
    if (map.isPresent() && map.get().type() instanceof MapOf found) {
      return Code.of("Lookup($0, $1, $2)", map.get().code(), of(scope, found.key(), 0), value);
    }
    return switch (dice.below(8)) {
      case 0 -> Code.of("Relay($0)", value);
      case 1, 2 -> Code.of("Opaque($0)", value);
      case 3 -> Code.of("any($0).($1)", value, type);
      case 4 -> Code.of("Apply($0, func(x $1) $1 { return x })", value, type);
      default ->
          Code.of("Pick($0, $1, $2)", numbers.condition(scope, 0), value, of(scope, type, 0));
    };
  }

  /** Whether append reuses an array must not depend on how the array has grown. */
  private Code derivedSlice(Scope scope, Slice type, Code slice, int depth) {
    return switch (dice.below(6)) {
      case 0 -> Code.of("append(Clip($0), $1)", slice, assignable(scope, type.element(), depth));
      case 1 -> Code.of("append(Clip($0), Clip($1)...)", slice, of(scope, type, 0));
      case 2 -> Code.of("append($0(nil), $1...)", type, slice);
      case 3 -> Code.of(dice.word("$0[len($0)/2:] $0[:len($0)/2+1] $0[:1]"), slice);
      default ->
          places
              .writable(
                  scope,
                  each ->
                      each instanceof Array array
                          && array.length() < 20
                          && array.element().equals(type.element()))
              .map(array -> Code.of("$0[:]", array.code()))
              .orElseGet(
                  () ->
                      type.element().equals(Int.BYTE)
                          ? Code.of("[]byte($0)", of(scope, Basic.STRING, depth))
                          : Code.of("Clip($0)", slice));
    };
  }

  private Code derivedString(Scope scope, Code string, int depth) {
    return switch (dice.below(6)) {
      case 0 -> Code.of("string(rune($0))", numbers.variable(scope));
      case 1 -> Code.of("Short(string($0))", of(scope, new Slice(Int.BYTE), depth));
      case 2 ->
          Code.of(dice.word("$0[len($0)/2:] $0[:len($0)/2+1] Short(string([]rune($0)))"), string);
      default ->
          Code.of(
              "Short($0 + $1)",
              string,
              Code.join(" + ", dice.several(1, 3, () -> assignable(scope, Basic.STRING, 0))));
    };
  }
}
