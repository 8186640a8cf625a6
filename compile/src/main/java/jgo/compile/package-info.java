/** The compiler: one Go package to an archive. */
@ApiStatus.Internal
package jgo.compile;

import org.jetbrains.annotations.ApiStatus;
