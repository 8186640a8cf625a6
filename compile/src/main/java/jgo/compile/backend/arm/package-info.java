/** Instruction selection for arm. */
@ApiStatus.Internal
package jgo.compile.backend.arm;

import org.jetbrains.annotations.ApiStatus;
