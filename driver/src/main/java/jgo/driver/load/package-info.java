/** Turns command-line patterns into a graph of packages. */
@ApiStatus.Internal
package jgo.driver.load;

import org.jetbrains.annotations.ApiStatus;
