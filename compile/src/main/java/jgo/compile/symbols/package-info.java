/**
 * The data that code refers to: layouts and names of types, their run-time descriptors, itabs,
 * strings and variables. Whatever any package may define is emitted only when something that is
 * emitted refers to it.
 */
@ApiStatus.Internal
package jgo.compile.symbols;

import org.jetbrains.annotations.ApiStatus;
