/** Chooses the calls to replace by the callee's body, and replaces them. */
@ApiStatus.Internal
package jgo.compile.inline;

import org.jetbrains.annotations.ApiStatus;
