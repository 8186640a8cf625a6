/**
 * The stack frame: when each slot is in use, which slots share space, and what the collector is
 * told. Spilled values and variables are treated alike, by the reads and writes in the final code.
 */
@ApiStatus.Internal
package jgo.compile.backend.frame;

import org.jetbrains.annotations.ApiStatus;
