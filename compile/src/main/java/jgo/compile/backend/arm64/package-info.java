/** Instruction selection for arm64. */
@ApiStatus.Internal
package jgo.compile.backend.arm64;

import org.jetbrains.annotations.ApiStatus;
