/** The exact values of Go's constants, and arithmetic on them. */
@ApiStatus.Internal
package jgo.compile.constant;

import org.jetbrains.annotations.ApiStatus;
