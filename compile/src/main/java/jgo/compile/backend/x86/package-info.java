/**
 * Instruction selection for amd64, at the baseline level v1, and for 386 with SSE2.
 *
 * <p>Integers narrower than 32 bits are computed with 32-bit instructions, and the bits above a
 * value's width are junk unless {@link jgo.compile.backend.x86.Extensions} knows better. The flags
 * are never allocated: whoever reads them sets them just before.
 */
@ApiStatus.Internal
package jgo.compile.backend.x86;

import org.jetbrains.annotations.ApiStatus;
