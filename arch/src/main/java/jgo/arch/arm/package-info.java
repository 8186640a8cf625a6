/**
 * The 32-bit ARM, version 7 with hardware floating point: its registers, instructions and frames.
 */
@ApiStatus.Internal
package jgo.arch.arm;

import org.jetbrains.annotations.ApiStatus;
