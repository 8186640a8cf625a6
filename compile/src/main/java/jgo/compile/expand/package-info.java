/** Spells out what the back end does not know: allocations, and which writes need a barrier. */
@ApiStatus.Internal
package jgo.compile.expand;

import org.jetbrains.annotations.ApiStatus;
