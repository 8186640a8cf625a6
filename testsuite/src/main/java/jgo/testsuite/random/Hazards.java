package jgo.testsuite.random;

import java.util.List;
import jgo.testsuite.random.GoType.Array;
import jgo.testsuite.random.GoType.Basic;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.Slice;

/** Statements that may panic, each in one way only, and with a message that Go fixes. */
final class Hazards {
  private final Dice dice;
  private final Types types;
  private final Values values;
  private final Numbers numbers;

  Hazards(Dice dice, Types types, Values values) {
    this.dice = dice;
    this.types = types;
    this.values = values;
    this.numbers = values.numbers();
  }

  Code statement(Scope scope) {
    Int type = types.integer();
    Code number = numbers.integer(scope, type, 1);
    return switch (dice.below(12)) {
      case 0 ->
          Code.of(
              "$0($1 $2 $3)",
              dice.oneIn(3) ? "_ = " : "Note",
              Code.of("uint64($0)", number),
              dice.word("/ %"),
              numbers.integer(scope, Int.UINT64, 1));
      case 1 ->
          Code.of(
              "Note(uint64($0 $1 $2))",
              number,
              dice.word("/ % << >>"),
              numbers.integer(scope, type, 0));
      case 2 -> Code.of("if $0 { panic(uint64($1)) }", numbers.condition(scope, 0), number);
      case 3 -> nilPointer(scope);
      case 4 ->
          Code.of(
              "Note(uint64(Pick[any]($0, $1, $2).($3)))",
              numbers.condition(scope, 0),
              number,
              dice.word("nil 1.5 uint8(1)"),
              type);
      case 5, 6 -> slicing(scope);
      case 7, 8 -> indexLoop(scope);
      default -> guardedIndex(scope);
    };
  }

  private Code nilPointer(Scope scope) {
    GoType type = types.any();
    Code use =
        switch (dice.below(3)) {
          case 0 -> Code.of("_ = *p");
          case 1 -> Code.of("*p = x");
          default -> Code.of("Note($0)", types.hash(type, "*p"));
        };
    return Code.of(
        "{ x := $0; p := Pick($1, &x, nil); Note(3); $2; Note(4) }",
        values.of(scope, type, 0),
        numbers.condition(scope, 0),
        use);
  }

  private Code slicing(Scope scope) {
    String form =
        dice.word(
            "len(s[a:]) len(s[:b]) len(s[a:b]) s[a:b][0] s[a:][b] [2]uint8(s[a:])[1]"
                + " len(s[a:b:len(s)-1])");
    return Code.of(
        "{ s := Clip($0); a, b := $1, $2; _, _ = a, b; Note(uint64($3)) }",
        values.of(scope, new Slice(Int.BYTE), 0),
        index(scope),
        index(scope),
        form);
  }

  /** An index behind tests that make it safe, or miss by one. */
  private Code guardedIndex(Scope scope) {
    String lower = dice.any(List.of("i >= 0", "i > 0", "int(i) >= -1", "i != 0", "true"));
    String upper =
        dice.any(
            List.of(
                "int(i) < len(s)",
                "int(i) <= len(s)",
                "int(i) < len(s)-1",
                "int(i+1) < len(s)",
                "uint(i) < uint(len(s))",
                "i < 4",
                "len(s) > 3"));
    return Code.of(
        "{ s, i := $0, $1; if $2 && $3 { Note(uint64(s[$4])) } }",
        sequence(scope),
        index(scope),
        lower,
        upper,
        dice.word("i i i i+1 i-1 i/2 i&3 i%4 i>>1 len(s)-int(i)"));
  }

  private Code indexLoop(Scope scope) {
    String header =
        dice.any(
            List.of(
                "i := range len(s)",
                "i := 0; i <= len(s); i++",
                "i := 1; i < len(s); i += 2",
                "i := 0; i < len(s)-1; i++",
                "i := len(s); i > 0; i--",
                "i := len(s)-1; i >= 0; i--",
                "i := len(s)-1; i >= -1; i -= 2",
                "i := uint8(1); int(i) < min(len(s), 99); i--"));
    return Code.of(
        "{ s, t := $0, $1; _ = t; for $2 { Note(uint64($3[$4])) } }",
        sequence(scope),
        sequence(scope),
        header,
        dice.word("s s s t"),
        dice.word("i i i+1 i-1 i|1 i*2"));
  }

  private Code sequence(Scope scope) {
    Int element = types.integer();
    return values.of(
        scope, dice.any(List.of(new Slice(element), new Array(4, element), Basic.STRING)), 0);
  }

  private Code index(Scope scope) {
    return Code.of(
        "($0$1)",
        numbers.integer(scope, dice.oneIn(2) ? Int.INT : types.integer(), 0),
        dice.word("&7 %6 &3-1 -0"));
  }
}
