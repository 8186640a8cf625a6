/** Proves how integers are ordered, to drop bounds checks and settle branches. */
@ApiStatus.Internal
package jgo.compile.optimize.ranges;

import org.jetbrains.annotations.ApiStatus;
