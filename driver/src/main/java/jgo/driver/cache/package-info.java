/** The build cache: files named by a hash of all that went into them. */
@ApiStatus.Internal
package jgo.driver.cache;

import org.jetbrains.annotations.ApiStatus;
