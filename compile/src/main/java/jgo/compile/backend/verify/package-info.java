/** A separate judge of register allocation, slot sharing and stack maps. */
@ApiStatus.Internal
package jgo.compile.backend.verify;

import org.jetbrains.annotations.ApiStatus;
