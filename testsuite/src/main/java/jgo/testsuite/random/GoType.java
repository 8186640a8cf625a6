package jgo.testsuite.random;

import java.util.List;
import java.util.function.Predicate;

/**
 * The types of random programs; {@code toString} is their spelling. No value is ever nil, and no
 * slice or string is empty, so that every path into a value can be followed.
 */
sealed interface GoType {
  /** An integer type; its constants are those that fit in {@code bits} on every target. */
  record Int(String name, int bits, boolean signed) implements GoType {
    static final Int BYTE = new Int("uint8", 8, false);
    static final Int UINT32 = new Int("uint32", 32, false);
    static final Int UINT64 = new Int("uint64", 64, false);
    static final Int INT = new Int("int", 32, true);
    static final List<Int> ALL =
        List.of(
            new Int("int8", 8, true),
            BYTE,
            new Int("int16", 16, true),
            new Int("uint16", 16, false),
            new Int("int32", 32, true),
            UINT32,
            new Int("int64", 64, true),
            UINT64,
            INT,
            new Int("uint", 32, false),
            new Int("uintptr", 32, false));

    /** A type parameter that any of the others may stand for. */
    static final Int GENERIC = new Int("T", 7, false);

    @Override
    public String toString() {
      return name;
    }
  }

  enum Real implements GoType {
    FLOAT32,
    FLOAT64;

    @Override
    public String toString() {
      return this == FLOAT32 ? "float32" : "float64";
    }
  }

  enum Basic implements GoType {
    BOOL,
    STRING;

    @Override
    public String toString() {
      return this == BOOL ? "bool" : "string";
    }
  }

  record Field(String name, GoType type) {}

  record Struct(String name, List<Field> fields) implements GoType {
    @Override
    public String toString() {
      return name;
    }
  }

  record Array(int length, GoType element) implements GoType {
    @Override
    public String toString() {
      return "[" + length + "]" + element;
    }
  }

  record Slice(GoType element) implements GoType {
    @Override
    public String toString() {
      return "[]" + element;
    }
  }

  record MapOf(GoType key, GoType element) implements GoType {
    @Override
    public String toString() {
      return "map[" + key + "]" + element;
    }
  }

  record Pointer(GoType element) implements GoType {
    @Override
    public String toString() {
      return "*" + element;
    }
  }

  /** The library's generic list. */
  record Ring(GoType element) implements GoType {
    @Override
    public String toString() {
      return "*List[" + element + "]";
    }
  }

  /** A function, which may have effects. */
  record Func(GoType parameter, GoType result) implements GoType {
    @Override
    public String toString() {
      return "func(" + parameter + ") " + result;
    }
  }

  /** An interface type and the types that it may hold. With methods, they are Get and Set. */
  record Dynamic(String name, boolean hasMethods, List<GoType> members) implements GoType {
    @Override
    public String toString() {
      return name;
    }
  }

  default boolean isScalar() {
    return this instanceof Int || this instanceof Real || this instanceof Basic;
  }

  /** Tells whether the zero value is as good as any other. */
  default boolean allowsZero() {
    return switch (this) {
      case Array array -> array.element().allowsZero();
      case Struct struct -> struct.fields().stream().allMatch(field -> field.type().allowsZero());
      default -> isScalar() && this != Basic.STRING;
    };
  }

  /** Tells whether {@code ==} applies and never panics. */
  default boolean isComparable() {
    return switch (this) {
      case Array array -> array.element().isComparable();
      case Struct struct -> struct.fields().stream().allMatch(field -> field.type().isComparable());
      case Dynamic dynamic -> dynamic.members().stream().allMatch(GoType::isComparable);
      case Slice _, MapOf _, Func _ -> false;
      default -> true;
    };
  }

  /** Tells whether equal values have equal hashes and every value equals itself. */
  default boolean isKey() {
    return switch (this) {
      case Array array -> array.element().isKey();
      case Struct struct -> struct.fields().stream().allMatch(field -> field.type().isKey());
      default -> this instanceof Int || this instanceof Basic;
    };
  }

  /** Tells whether selectors, indexes and indirections lead from this type to a wanted one. */
  default boolean reaches(Predicate<GoType> wanted) {
    return wanted.test(this)
        || switch (this) {
          case Struct struct ->
              struct.fields().stream().anyMatch(field -> field.type().reaches(wanted));
          case Array array -> array.element().reaches(wanted);
          case Slice slice -> slice.element().reaches(wanted);
          case Pointer pointer -> pointer.element().reaches(wanted);
          case Ring ring -> ring.element().reaches(wanted);
          default -> false;
        };
  }
}
