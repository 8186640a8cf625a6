/** Decides which symbols the program needs, and checks the nosplit functions among them. */
@ApiStatus.Internal
package jgo.link.prune;

import org.jetbrains.annotations.ApiStatus;
