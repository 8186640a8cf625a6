/** Holds each 64-bit integer in two words, for the targets whose words have 32 bits. */
@ApiStatus.Internal
package jgo.compile.pairs;

import org.jetbrains.annotations.ApiStatus;
