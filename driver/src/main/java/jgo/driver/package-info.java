/** The jgo command: package loading, the build graph and the cache. */
@ApiStatus.Internal
package jgo.driver;

import org.jetbrains.annotations.ApiStatus;
