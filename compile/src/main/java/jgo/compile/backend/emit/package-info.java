/** Writes allocated code into a function body for the assembler, with its tables and funcdata. */
@ApiStatus.Internal
package jgo.compile.backend.emit;

import org.jetbrains.annotations.ApiStatus;
