/**
 * What the assembler and the compiler know of a processor. Either fills a {@link
 * jgo.arch.FunctionBody} with instructions and hands it to {@link jgo.arch.FunctionAssembler},
 * which returns a text symbol. All that differs between architectures is behind {@link
 * jgo.arch.Target}.
 */
@ApiStatus.Internal
package jgo.arch;

import org.jetbrains.annotations.ApiStatus;
