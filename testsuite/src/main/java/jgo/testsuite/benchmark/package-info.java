/** Measures jgo beside gc in one run: generated code, builds, linking and size. */
@ApiStatus.Internal
package jgo.testsuite.benchmark;

import org.jetbrains.annotations.ApiStatus;
