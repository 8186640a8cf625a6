/** Go source text to syntax trees: positions, the scanner, the parser and compiler directives. */
@ApiStatus.Internal
package jgo.compile.syntax;

import org.jetbrains.annotations.ApiStatus;
