/** Apple's Mach-O format, in its 64-bit form. */
@ApiStatus.Internal
package jgo.objfile.macho;

import org.jetbrains.annotations.ApiStatus;
