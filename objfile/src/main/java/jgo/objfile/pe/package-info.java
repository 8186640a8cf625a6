/** Windows's Portable Executable format. */
@ApiStatus.Internal
package jgo.objfile.pe;

import org.jetbrains.annotations.ApiStatus;
