/**
 * Register allocation on SSA form, in one walk over the blocks, hot ones first.
 *
 * <p>The walk keeps track of what each register holds. When it needs one more, it gives up the
 * value whose next use is farthest, where calls, loop exits and cold edges count as long ways. Each
 * block chooses what it expects in registers from the predecessors already seen, and the edges are
 * mended afterwards, so the cost of a disagreement falls on the colder path. Last, each value that
 * left the registers is stored either where it left them or once at its definition, whichever is
 * rarer.
 */
@ApiStatus.Internal
package jgo.compile.backend.allocate;

import org.jetbrains.annotations.ApiStatus;
