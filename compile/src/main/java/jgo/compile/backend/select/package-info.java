/**
 * The part of instruction selection that all architectures share. An architecture supplies {@link
 * jgo.compile.backend.select.Patterns}.
 */
@ApiStatus.Internal
package jgo.compile.backend.select;

import org.jetbrains.annotations.ApiStatus;
