/** The Go side of the toolchain: Go's sources and the runtime calls that code makes. */
@ApiStatus.Internal
package jgo.runtimego;

import org.jetbrains.annotations.ApiStatus;
