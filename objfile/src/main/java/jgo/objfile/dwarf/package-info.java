/**
 * The DWARF that objects carry, in the layout of gc's, and the vocabulary that the linker shares.
 */
@ApiStatus.Internal
package jgo.objfile.dwarf;

import org.jetbrains.annotations.ApiStatus;
