/**
 * From checked syntax to the typed tree. It spells out selector paths, finds what closures capture,
 * and rewrites loops over functions, go and defer in terms of function literals.
 */
@ApiStatus.Internal
package jgo.compile.elaborate;

import org.jetbrains.annotations.ApiStatus;
