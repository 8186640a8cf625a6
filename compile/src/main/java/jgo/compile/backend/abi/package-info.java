/** Go's calling conventions: where arguments and results go, and what the runtime is told of it. */
@ApiStatus.Internal
package jgo.compile.backend.abi;

import org.jetbrains.annotations.ApiStatus;
