/**
 * The container of Go's unified export data: sections of numbered elements, each a table of
 * references to other elements followed by numbers. What the elements mean is the compiler's
 * business, except for the names of declarations and packages.
 */
@ApiStatus.Internal
package jgo.objfile.export;

import org.jetbrains.annotations.ApiStatus;
