/** The shape of a function: its loops, how often its blocks run, and the order of its code. */
@ApiStatus.Internal
package jgo.compile.backend.flow;

import org.jetbrains.annotations.ApiStatus;
