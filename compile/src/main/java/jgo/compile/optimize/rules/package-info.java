/**
 * Rewrites of arithmetic that look only at a value and what it is computed from. Simple ones are
 * lines in {@link jgo.compile.optimize.rules.Identities}.
 */
@ApiStatus.Internal
package jgo.compile.optimize.rules;

import org.jetbrains.annotations.ApiStatus;
