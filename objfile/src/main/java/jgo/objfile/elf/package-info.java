/** The ELF format: reading sections and symbols, and encoding the headers of an executable. */
@ApiStatus.Internal
package jgo.objfile.elf;

import org.jetbrains.annotations.ApiStatus;
