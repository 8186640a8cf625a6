/** Connects a package that Go's cover tool has instrumented to the runtime that reports on it. */
@ApiStatus.Internal
package jgo.compile.coverage;

import org.jetbrains.annotations.ApiStatus;
