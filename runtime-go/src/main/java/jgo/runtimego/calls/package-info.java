/** The contract between compiled code and a runtime: the calls, declared in Go. */
@ApiStatus.Internal
package jgo.runtimego.calls;

import org.jetbrains.annotations.ApiStatus;
