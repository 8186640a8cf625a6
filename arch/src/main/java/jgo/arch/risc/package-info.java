/**
 * What processors with a link register and instructions of one word have in common: a table of
 * instructions, their encoding, and the outline of a frame.
 */
@ApiStatus.Internal
package jgo.arch.risc;

import org.jetbrains.annotations.ApiStatus;
