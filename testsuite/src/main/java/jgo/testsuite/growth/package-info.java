/** Measures how the compiler's time and memory grow with the length of its input. */
@ApiStatus.Internal
package jgo.testsuite.growth;

import org.jetbrains.annotations.ApiStatus;
