/** Assigns addresses, applies relocations, and wraps the result in an executable format. */
@ApiStatus.Internal
package jgo.link.write;

import org.jetbrains.annotations.ApiStatus;
