/** The text form of procedures, for dumps and tests, and the check that one is well formed. */
@ApiStatus.Internal
package jgo.compile.ssa.text;

import org.jetbrains.annotations.ApiStatus;
