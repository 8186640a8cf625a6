/** End-to-end tests, Go's own suites, and comparisons with gc. */
@ApiStatus.Internal
package jgo.testsuite;

import org.jetbrains.annotations.ApiStatus;
