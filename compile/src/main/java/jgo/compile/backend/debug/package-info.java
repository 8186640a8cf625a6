/** Tells debuggers where a function's variables are, and which lines can see them. */
@ApiStatus.Internal
package jgo.compile.backend.debug;

import org.jetbrains.annotations.ApiStatus;
