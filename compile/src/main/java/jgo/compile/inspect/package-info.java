/** Shows the compiler's work: dumps of each stage, the assembly listing, and the SSA page. */
@ApiStatus.Internal
package jgo.compile.inspect;

import org.jetbrains.annotations.ApiStatus;
