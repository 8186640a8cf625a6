package jgo.testsuite.random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jgo.testsuite.random.GoType.Array;
import jgo.testsuite.random.GoType.Basic;
import jgo.testsuite.random.GoType.Dynamic;
import jgo.testsuite.random.GoType.Field;
import jgo.testsuite.random.GoType.Func;
import jgo.testsuite.random.GoType.Int;
import jgo.testsuite.random.GoType.MapOf;
import jgo.testsuite.random.GoType.Pointer;
import jgo.testsuite.random.GoType.Real;
import jgo.testsuite.random.GoType.Ring;
import jgo.testsuite.random.GoType.Slice;
import jgo.testsuite.random.GoType.Struct;

/** The types of one program, each made of earlier ones, with functions that hash their values. */
final class Types {
  private final Dice dice;
  private final List<GoType> scalars = new ArrayList<>();
  private final List<GoType> composites = new ArrayList<>();
  private final Map<GoType, String> hashers = new HashMap<>();
  private final List<Code> declarations = new ArrayList<>();

  /** Takes only a few scalar types, so that values of one type are many. */
  Types(Dice dice) {
    this.dice = dice;
    scalars.addAll(dice.several(2, 4, () -> dice.any(Int.ALL)));
    scalars.addAll(
        dice.several(
            1,
            3,
            () ->
                dice.any(List.of(Int.INT, Real.FLOAT32, Real.FLOAT64, Basic.BOOL, Basic.STRING))));
  }

  List<Code> declarations() {
    return declarations;
  }

  GoType scalar() {
    return dice.any(scalars);
  }

  Int integer() {
    return !dice.oneIn(5) && scalar() instanceof Int integer ? integer : dice.any(Int.ALL);
  }

  GoType any() {
    return composites.isEmpty() || dice.oneIn(2) ? scalar() : dice.any(composites);
  }

  /** Adds a type; {@code methods} writes Get and Set for a struct. */
  void addComposite(Function<Struct, Code> methods) {
    add(
        switch (dice.below(13)) {
          case 0, 1 -> struct(_ -> Code.NOTHING);
          case 2 -> pair(any(), any());
          case 3 ->
              dice.oneIn(2)
                  ? new Array(dice.any(List.of(9, 16, 33, 150)), integer())
                  : new Array(dice.between(1, 4), any());
          case 4 -> new Slice(any());
          case 5 -> new Slice(dice.oneIn(2) ? Int.BYTE : scalar());
          case 6 -> new MapOf(key(), any());
          case 7 -> new Pointer(any());
          case 8 -> new Pointer(add(struct(_ -> Code.NOTHING)));
          case 9 -> new Ring(any());
          case 10 -> new Func(any(), any());
          case 11 ->
              new Dynamic(
                  "any",
                  false,
                  dice.several(2, 5, this::any).stream()
                      .filter(type -> !(type instanceof Dynamic))
                      .distinct()
                      .toList());
          default ->
              new Dynamic(
                  "interface{ Get(uint32) uint32; Set(uint8) }",
                  true,
                  dice.several(1, 2, () -> add(new Pointer(add(struct(methods))))));
        });
  }

  /** Returns a uint64 that depends on all of a value. */
  Code hash(GoType type, Object value) {
    return switch (type) {
      case Int _ -> Code.of("uint64($0)", value);
      case Real _ -> Code.of("HashFloat(float64($0))", value);
      case Basic basic ->
          Code.of(basic == Basic.BOOL ? "Pick[uint64]($0, 1, 2)" : "HashText($0)", value);
      default -> Code.of("$0($1)", hashers.get(type), value);
    };
  }

  private GoType add(GoType type) {
    if (type instanceof Dynamic dynamic && dynamic.members().isEmpty()) {
      return scalar();
    }
    if (!hashers.containsKey(type)) {
      String name = dice.globalName("hash");
      String directive = dice.oneIn(6) ? "" : "//go:noinline\n";
      declarations.add(
          Code.of(
                  "$0func $1(x $2) (h uint64) { $3; return }\n",
                  directive,
                  name,
                  type,
                  hashBody(type))
              .declaring(name));
      hashers.put(type, name);
      composites.add(type);
    }
    return type;
  }

  private Code hashBody(GoType type) {
    return switch (type) {
      case Struct struct ->
          Code.join(
              "; ",
              struct.fields().stream()
                  .map(field -> mix(field.type(), "x." + field.name()))
                  .toList());
      case Array array -> Code.of("for _, e := range x { $0 }", mix(array.element(), "e"));
      case Slice slice -> Code.of("for i := range x { $0 }", mix(slice.element(), "x[i]"));
      case MapOf map ->
          Code.of(
              "for k, e := range x { h += Mix($0, $1) }",
              hash(map.key(), "k"),
              hash(map.element(), "e"));
      case Pointer pointer -> mix(pointer.element(), "*x");
      case Ring ring -> Code.of("for e := range x.Three { $0 }", mix(ring.element(), "e"));
      case Dynamic dynamic ->
          Code.of(
              "switch e := x.(type) {\n$0 }",
              Code.join(
                  "\n",
                  dynamic.members().stream()
                      .map(member -> Code.of("case $0: $1", member, mix(member, "e")))
                      .toList()));
      default -> Code.of("_ = x");
    };
  }

  private Code mix(GoType type, String value) {
    return Code.of("h = Mix(h, $0)", hash(type, value));
  }

  private GoType key() {
    GoType type = any();
    return type.isKey() ? type : integer();
  }

  private static Struct pair(GoType first, GoType second) {
    return new Struct(
        "Pair[" + first + ", " + second + "]",
        List.of(new Field("First", first), new Field("Second", second)));
  }

  private Struct struct(Function<Struct, Code> methods) {
    List<Field> fields =
        dice.several(
            1,
            dice.oneIn(4) ? 9 : 4,
            () -> new Field(dice.name("x"), dice.oneIn(2) ? integer() : any()));
    Struct struct = new Struct(dice.globalName("S"), fields);
    Code body =
        Code.join("; ", fields.stream().map(field -> field.name() + " " + field.type()).toList());
    declarations.add(
        Code.of("type $0 struct { $1 }\n$2", struct, body, methods.apply(struct))
            .declaring(struct.name()));
    return struct;
  }
}
