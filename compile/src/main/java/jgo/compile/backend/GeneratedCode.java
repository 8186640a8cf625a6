package jgo.compile.backend;

import jgo.objfile.goobj.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * A compiled function.
 *
 * @param symbol the text, which refers directly to its funcdata and jump tables
 * @param listing what {@code -S} prints, if that was asked for
 */
public record GeneratedCode(Symbol symbol, @Nullable String listing) {}
