/**
 * Machine code in the making: instructions of any architecture over virtual registers, still in SSA
 * form. An instruction states what it needs of the register allocator and how to write itself, so
 * no stage after selection knows an architecture.
 */
@ApiStatus.Internal
package jgo.compile.backend.machine;

import org.jetbrains.annotations.ApiStatus;
