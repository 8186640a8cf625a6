/**
 * The typed tree: function bodies with every name resolved and the surface forms reduced to a few.
 *
 * <p>It is what export data carries for generic and inlinable functions, and what lowering reads.
 * Types may mention type parameters; lowering substitutes them, so whatever depends on the concrete
 * type is still open here. That includes implicit conversions, which the tree never shows.
 */
@ApiStatus.Internal
package jgo.compile.tree;

import org.jetbrains.annotations.ApiStatus;
