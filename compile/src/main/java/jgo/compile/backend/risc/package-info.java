/**
 * The selection rules that arm and arm64 share: three-address arithmetic with a shifted operand,
 * loads and stores, checks and barriers. {@link jgo.compile.backend.risc.Machine} names the
 * instructions.
 */
@ApiStatus.Internal
package jgo.compile.backend.risc;

import org.jetbrains.annotations.ApiStatus;
