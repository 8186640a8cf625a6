/** Unpacks the lean runtime, whose Go and assembly files are resources of this package. */
@ApiStatus.Internal
package jgo.runtimego.lean;

import org.jetbrains.annotations.ApiStatus;
