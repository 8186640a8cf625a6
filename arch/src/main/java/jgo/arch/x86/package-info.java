/**
 * The x86 family. {@link jgo.arch.x86.Op} and {@link jgo.arch.x86.Registers} are the vocabulary of
 * a compiler. A function passes through {@code FrameBuilder} (prologue and epilogues), {@code
 * Encoder} (one instruction's bytes, by the first {@code Form} that fits) and {@code Layout}
 * (branches).
 */
@ApiStatus.Internal
package jgo.arch.x86;

import org.jetbrains.annotations.ApiStatus;
