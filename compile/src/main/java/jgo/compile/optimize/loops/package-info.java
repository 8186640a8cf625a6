/**
 * Rewrites of counting loops without branches in their bodies: unrolling, vectors and recurrences.
 */
@ApiStatus.Internal
package jgo.compile.optimize.loops;

import org.jetbrains.annotations.ApiStatus;
