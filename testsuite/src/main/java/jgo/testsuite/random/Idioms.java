package jgo.testsuite.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.MapOf;
import jgo.testsuite.random.GoType.Slice;
import jgo.testsuite.random.Scope.Variable;

/** Statements on maps, slices and bytes that compilers treat specially. */
final class Idioms {
  private final Dice dice;
  private final Types types;
  private final Values values;
  private final Numbers numbers;
  private final Places places;

  Idioms(Dice dice, Types types, Values values) {
    this.dice = dice;
    this.types = types;
    this.values = values;
    this.numbers = values.numbers();
    this.places = new Places(dice, numbers);
  }

  Optional<Code> statement(Scope scope) {
    if (dice.oneIn(6)) {
      return Optional.of(bytes(scope));
    }
    return places
        .writable(
            scope,
            type ->
                type instanceof MapOf
                    || type instanceof Slice
                    || !type.isScalar() && type.allowsZero())
        .map(
            place ->
                switch (place.type()) {
                  case MapOf map -> map(scope, map, place.code());
                  case Slice slice -> slice(scope, slice, place.code());
                  default -> Code.of("$0 = $1{}", place.code(), place.type());
                });
  }

  private Code map(Scope scope, MapOf type, Code map) {
    Code key = values.assignable(scope, type.key(), 1);
    return switch (dice.below(8)) {
      case 0 -> Code.of(dice.oneIn(3) ? "clear($0)" : "delete($0, $1)", map, key);
      case 1, 2 ->
          Code.of("if e, ok := $0[$1]; ok { Note($2) }", map, key, types.hash(type.element(), "e"));
      default ->
          Code.of(
              "$0[$1] $2= $3",
              map,
              key,
              type.element() instanceof Int && dice.oneIn(2) ? "+" : "",
              values.assignable(scope, type.element(), 1));
    };
  }

  private Code slice(Scope scope, Slice type, Code slice) {
    Code element = values.of(scope, type.element(), 1);
    return switch (dice.below(6)) {
      case 0 -> Code.of("copy($0$1, $2)", slice, dice.word("[:] [1:]"), values.of(scope, type, 0));
      case 1 -> Code.of("_ = append($0[:len($0)-1], $1)", slice, element);
      case 2 ->
          Code.of(
              type.element().allowsZero() && dice.oneIn(2)
                  ? "clear($0[1:])"
                  : "{ s, e := $0, $1; for i := range s { s[i] = e } }",
              slice,
              element);
      default -> grownSlice(scope, type, slice);
    };
  }

  /** A slice that may start in a buffer on the stack, and may have to leave it. */
  private Code grownSlice(Scope scope, Slice type, Code target) {
    String name = dice.name("s");
    Variable counter = new Variable(dice.name("i"), Int.INT, false);
    Code start =
        Code.of(dice.any(List.of("var $0 $1", "$0 := $1{}", "$0 := make($1, 0, 2)")), name, type);
    Code use =
        dice.oneIn(2)
            ? Code.of("$0 = $1", target, name)
            : Code.of("Disturb(); Note($0)", types.hash(type, name));
    return Code.of(
        "{ $0; for $1 := range 1+int($2&7) { _ = $1; $3 = append($3, $4) }; $5 }",
        start,
        counter,
        numbers.variable(scope),
        name,
        values.of(scope.with(counter), type.element(), 1),
        use);
  }

  /** Stores a word by bytes and loads one, with now and then a byte out of its place. */
  private Code bytes(Scope scope) {
    int stored = 2 << dice.below(3);
    int loaded = 2 << dice.below(3);
    return Code.of(
        "{ var a [12]byte; b, w := $0(a[:]), uint$1($2); _ = b[11]; $3; Note(uint64($4));"
            + " Note(HashText(string(a[:]))) }",
        dice.word("Same Opaque"),
        stored * 8,
        numbers.integer(scope, Int.UINT64, 1),
        Code.join("; ", byteAccesses("b[$0] = byte(w>>$1)", stored)),
        Code.join(" | ", byteAccesses("uint$2(b[$0])<<$1", loaded)));
  }

  private List<Code> byteAccesses(String template, int size) {
    boolean bigEndian = dice.oneIn(2);
    int offset = dice.below(4);
    List<Code> accesses = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      int shift = dice.oneIn(5 * size) ? dice.below(size) : bigEndian ? size - 1 - i : i;
      accesses.add(
          Code.of(template, offset + i + (dice.oneIn(8 * size) ? 1 : 0), 8 * shift, 8 * size));
    }
    return dice.oneIn(3) ? accesses.reversed() : accesses;
  }
}
