/** Builds an executable's DWARF from the objects' fragments and the type descriptors. */
@ApiStatus.Internal
package jgo.link.debug;

import org.jetbrains.annotations.ApiStatus;
