/** The symbol lister for objects, archives and executables. */
@ApiStatus.Internal
package jgo.nm;

import org.jetbrains.annotations.ApiStatus;
