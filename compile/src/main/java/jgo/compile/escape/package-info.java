/** Finds the allocations that must be on the heap, and what each function does with pointers. */
@ApiStatus.Internal
package jgo.compile.escape;

import org.jetbrains.annotations.ApiStatus;
