package jgo.compile.types;

import it.unimi.dsi.fastutil.Hash;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Questions about types that the language specification answers. */
public final class Types {
  /** Lets fastutil's custom hash maps use types as keys. */
  public static final Hash.Strategy<Type> IDENTITY =
      new Hash.Strategy<>() {
        @Override
        public int hashCode(@Nullable Type type) {
          return type == null ? 0 : hash(type);
        }

        @Override
        public boolean equals(@Nullable Type left, @Nullable Type right) {
          return left == right || left != null && right != null && identical(left, right);
        }
      };

  private Types() {}

  /** The type that an alias stands for; any other type is returned as it is. */
  public static Type unalias(Type type) {
    Type actual = type;
    while (actual instanceof Alias alias) {
      actual = alias.target();
    }
    return actual;
  }

  /** T for an unnamed pointer type *T, and otherwise the type itself; unaliased either way. */
  public static Type dereference(Type type) {
    Type actual = unalias(type);
    return actual instanceof Pointer pointer ? unalias(pointer.element()) : actual;
  }

  /** Receivers and the names of parameters play no part. */
  public static boolean identical(Type left, Type right) {
    return left == right || Identity.STRICT.same(left, right);
  }

  public static boolean identical(List<? extends Type> left, List<? extends Type> right) {
    if (left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      if (!identical(left.get(i), right.get(i))) {
        return false;
      }
    }
    return true;
  }

  public static boolean identicalIgnoringTags(Type left, Type right) {
    return Identity.IGNORING_TAGS.same(left, right);
  }

  /** Equal for identical types, and the same on every run. It loads nothing. */
  public static int hash(Type type) {
    return switch (type) {
      case Alias alias -> hash(alias.target());
      case Basic basic -> basic.ordinal();
      case Named named -> named.hash();
      case TypeParameter parameter -> parameter.name().hashCode();
      case Pointer pointer -> 43 * hash(pointer.element()) + 101;
      case Slice slice -> 47 * hash(slice.element()) + 103;
      case Array array -> 53 * hash(array.element()) + Long.hashCode(array.length());
      case MapType map -> 59 * hash(map.key()) + 61 * hash(map.element());
      case Channel channel -> 67 * hash(channel.element()) + channel.direction().ordinal();
      case Struct struct -> struct.hash();
      case Signature signature ->
          71 * hashVariables(signature.parameters()) + hashVariables(signature.results());
      case Tuple tuple -> hash(tuple.types());
      case Interface _, Union _ -> 107;
    };
  }

  public static int hash(List<? extends Type> types) {
    int hash = 0;
    for (int i = 0; i < types.size(); i++) {
      hash = 31 * hash + hash(types.get(i));
    }
    return hash;
  }

  private static int hashVariables(List<Variable> variables) {
    int hash = 113;
    for (Variable variable : variables) {
      hash = 31 * hash + hash(variable.type());
    }
    return hash;
  }

  /** The underlying basic type, or {@link Basic#INVALID}: {@code basic(t).isInteger()}. */
  public static Basic basic(Type type) {
    return type.underlying() instanceof Basic basic ? basic : Basic.INVALID;
  }

  /** False for type parameters. */
  public static boolean isInterface(Type type) {
    return type.underlying() instanceof Interface;
  }

  public static boolean isTypeParameter(Type type) {
    return unalias(type) instanceof TypeParameter;
  }

  public static boolean isUntyped(Type type) {
    return type instanceof Basic basic && basic.isUntyped();
  }

  /** Whether the type is predeclared, defined or a type parameter. */
  public static boolean hasName(Type type) {
    Type actual = unalias(type);
    return actual instanceof Basic || actual instanceof Named || actual instanceof TypeParameter;
  }

  /** Whether the type is a generic type or alias without its type arguments. */
  public static boolean isGeneric(Type type) {
    return type instanceof Named named && named.isGeneric()
        || type instanceof Alias alias && alias.isGeneric();
  }

  /** The type that an untyped value takes where no other is asked for. */
  public static Type defaultType(Type type) {
    if (!(type instanceof Basic basic)) {
      return type;
    }
    return switch (basic) {
      case UNTYPED_BOOL -> Basic.BOOL;
      case UNTYPED_INT -> Basic.INT;
      case UNTYPED_RUNE -> Universe.RUNE;
      case UNTYPED_FLOAT -> Basic.FLOAT64;
      case UNTYPED_COMPLEX -> Basic.COMPLEX128;
      case UNTYPED_STRING -> Basic.STRING;
      default -> type;
    };
  }

  /** Whether {@code nil} is a value of the type. */
  public static boolean hasNil(Type type) {
    return switch (type.underlying()) {
      case Pointer _, Slice _, MapType _, Channel _, Signature _, Interface _ -> true;
      case TypeParameter parameter -> all(parameter, Types::hasNil);
      case Type other -> other == Basic.UNSAFE_POINTER;
    };
  }

  /**
   * Tests the underlying type or, for a type parameter, that of each of its specific types. A type
   * parameter without specific types fails.
   */
  public static boolean all(Type type, Predicate<Type> test) {
    Type underlying = type.underlying();
    if (!(underlying instanceof TypeParameter parameter)) {
      return test.test(underlying);
    }
    TypeSet set = parameter.typeSet();
    if (!set.hasTerms()) {
      return false;
    }
    for (Union.Term term : set.terms()) {
      if (!test.test(term.type().underlying())) {
        return false;
      }
    }
    return true;
  }

  /**
   * The underlying type or, for a type parameter, the one that all its types share (for channels,
   * with the most restrictive direction). Null if they share none.
   */
  public static @Nullable Type coreType(Type type) {
    Type underlying = type.underlying();
    if (!(underlying instanceof TypeParameter parameter)) {
      return underlying;
    }
    TypeSet set = parameter.typeSet();
    if (!set.hasTerms()) {
      return null;
    }
    Type core = set.terms().getFirst().type().underlying();
    for (Union.Term term : set.terms()) {
      Type next = term.type().underlying();
      if (core instanceof Channel a
          && next instanceof Channel b
          && (a.direction() == Channel.Direction.BOTH || b.direction() == Channel.Direction.BOTH)
          && identical(a.element(), b.element())) {
        core = a.direction() == Channel.Direction.BOTH ? b : a;
      } else if (!identical(core, next)) {
        return null;
      }
    }
    return core;
  }

  /** Whether every type that {@code inner} admits is admitted by {@code outer}; null admits all. */
  public static boolean includesAll(
      @Nullable List<Union.Term> outer, @Nullable List<Union.Term> inner) {
    if (outer == null || inner == null) {
      return outer == null;
    }
    for (Union.Term term : inner) {
      if (outer.stream().noneMatch(candidate -> candidate.includes(term))) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@code ==} is defined on the type. */
  public static boolean isComparable(Type type) {
    return comparable(type, true, null);
  }

  /** Whether {@code ==} is defined on the type and cannot panic. */
  public static boolean isStrictlyComparable(Type type) {
    return comparable(type, false, null);
  }

  private static boolean comparable(Type type, boolean interfaces, @Nullable Set<Type> visited) {
    Type underlying = type.underlying();
    if (underlying instanceof Basic || underlying instanceof Pointer) {
      return underlying != Basic.UNTYPED_NIL;
    }
    Set<Type> seen =
        visited != null ? visited : Collections.newSetFromMap(new IdentityHashMap<>(4));
    if (!seen.add(underlying)) {
      return true;
    }
    return switch (underlying) {
      case Channel _ -> true;
      case Interface constraint -> interfaces || comparable(constraint.typeSet(), seen);
      case TypeParameter parameter -> comparable(parameter.typeSet(), seen);
      case Array array -> comparable(array.element(), interfaces, seen);
      case Struct struct -> {
        for (Field field : struct.fields()) {
          if (!comparable(field.type(), interfaces, seen)) {
            yield false;
          }
        }
        yield true;
      }
      default -> false;
    };
  }

  private static boolean comparable(TypeSet set, Set<Type> seen) {
    if (set.terms() == null) {
      return set.comparable();
    }
    return set.hasTerms()
        && set.terms().stream().allMatch(term -> comparable(term.type(), false, seen));
  }

  /** Whether a type parameter that passes the test occurs in the type, implicitly or not. */
  public static boolean mentions(Type type, Predicate<TypeParameter> test) {
    return switch (type) {
      case Basic _ -> false;
      case TypeParameter parameter -> test.test(parameter);
      case Alias alias -> mentions(alias.target(), test);
      case Named named ->
          mentions(named.typeArguments(), test) || mentions(named.implicitTypeArguments(), test);
      default -> mentions(parts(type), test);
    };
  }

  private static boolean mentions(List<Type> types, Predicate<TypeParameter> test) {
    for (Type type : types) {
      if (mentions(type, test)) {
        return true;
      }
    }
    return false;
  }

  /** The types written directly inside this one. For a name, those are its type arguments. */
  public static List<Type> parts(Type type) {
    return switch (type) {
      case Basic _, TypeParameter _ -> List.of();
      case Named named -> named.typeArguments();
      case Alias alias -> alias.typeArguments();
      case Pointer pointer -> List.of(pointer.element());
      case Slice slice -> List.of(slice.element());
      case Array array -> List.of(array.element());
      case Channel channel -> List.of(channel.element());
      case MapType map -> List.of(map.key(), map.element());
      case Tuple tuple -> tuple.types();
      case Struct struct -> struct.fields().stream().map(Field::type).toList();
      case Union union -> union.terms().stream().map(Union.Term::type).toList();
      case Signature signature -> {
        List<Type> parts = new ArrayList<>();
        signature.parameters().forEach(parameter -> parts.add(parameter.type()));
        signature.results().forEach(result -> parts.add(result.type()));
        yield parts;
      }
      case Interface literal -> {
        List<Type> parts = new ArrayList<>(literal.embeddedTypes());
        literal.explicitMethods().forEach(method -> parts.add(method.type()));
        yield parts;
      }
    };
  }
}
