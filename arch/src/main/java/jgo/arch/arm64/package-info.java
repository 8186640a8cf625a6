/** The 64-bit ARM: its registers, instructions and frames. */
@ApiStatus.Internal
package jgo.arch.arm64;

import org.jetbrains.annotations.ApiStatus;
