/** Go source text to syntax trees: positions, the scanner, the parser and compiler directives. */
package jgo.compile.syntax;
