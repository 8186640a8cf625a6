/**
 * The type checker. {@link jgo.compile.check.Checker} turns the syntax trees of one package into a
 * {@link jgo.compile.check.CheckedPackage}, or into diagnostics.
 */
@ApiStatus.Internal
package jgo.compile.check;

import org.jetbrains.annotations.ApiStatus;
