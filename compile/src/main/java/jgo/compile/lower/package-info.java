/**
 * From the typed tree to SSA. Generic code is instantiated on the way: a body is lowered once for
 * each list of type arguments, with every type made concrete as it is met.
 *
 * <p>{@link jgo.compile.lower.Functions} knows every function by its symbol, and {@link
 * jgo.compile.lower.Lowering} holds the state of one body. The classes named after a part of the
 * language that take only an {@link jgo.compile.lower.Emitter} work on evaluated operands, so
 * generated functions use them too.
 */
@ApiStatus.Internal
package jgo.compile.lower;

import org.jetbrains.annotations.ApiStatus;
