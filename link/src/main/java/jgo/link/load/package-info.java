/** Finds a program's objects and resolves their symbols to one numbering. */
@ApiStatus.Internal
package jgo.link.load;

import org.jetbrains.annotations.ApiStatus;
