package jgo.compile.types;

/**
 * A Go type. Compare types with {@link Types#identical}, never {@code equals}. Any type, and any
 * part of one, may be an {@link Alias}: match on {@link #underlying} or {@link Types#unalias}.
 */
public sealed interface Type
    permits Basic,
        Pointer,
        Slice,
        Array,
        MapType,
        Channel,
        Struct,
        Signature,
        Interface,
        Named,
        Alias,
        TypeParameter,
        Union,
        Tuple {
  /** Never a {@link Named} or an {@link Alias}. A type parameter is its own underlying type. */
  default Type underlying() {
    return this;
  }
}
