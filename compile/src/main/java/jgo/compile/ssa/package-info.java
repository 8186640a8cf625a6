/**
 * The compiler's one intermediate form: functions as graphs of blocks of ordered SSA values.
 *
 * <p>Every value is one machine scalar. Strings, slices, interfaces and small structs arrive split
 * into their parts, and anything larger lives in memory, so no pass handles aggregates. Effects are
 * ordered by their place in the block. Nothing here knows Go's types: {@link MemoryType}, {@link
 * Global} and {@link Callee} say what the optimizer and the back end need of them.
 */
@ApiStatus.Internal
package jgo.compile.ssa;

import org.jetbrains.annotations.ApiStatus;
