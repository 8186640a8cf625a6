/** A package's exported API as Go declarations, from the export data of jgo, gc or gccgo. */
@ApiStatus.Internal
package jgo.nm.api;

import org.jetbrains.annotations.ApiStatus;
