/** The tables that Go's runtime expects from the linker. Their layouts follow the Go release. */
@ApiStatus.Internal
package jgo.link.runtime;

import org.jetbrains.annotations.ApiStatus;
