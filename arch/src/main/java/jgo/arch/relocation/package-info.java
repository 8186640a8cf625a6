/** What the linker must know of each architecture: sizes, padding and relocation arithmetic. */
@ApiStatus.Internal
package jgo.arch.relocation;

import org.jetbrains.annotations.ApiStatus;
