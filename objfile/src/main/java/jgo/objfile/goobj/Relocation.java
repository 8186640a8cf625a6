package jgo.objfile.goobj;

import org.jspecify.annotations.Nullable;

/**
 * A place in a symbol that the linker fills in or, when its size is 0, a fact for the linker.
 *
 * @param target null for the types that have none, such as {@code TLS_LE} and {@code CALLIND}
 */
public record Relocation(
    int offset, int size, RelocationType type, @Nullable SymbolRef target, long addend) {}
