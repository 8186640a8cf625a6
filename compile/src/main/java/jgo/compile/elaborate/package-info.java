/**
 * From checked syntax to the typed tree. It spells out selector paths, finds what closures capture,
 * and rewrites loops over functions, go and defer in terms of function literals.
 */
package jgo.compile.elaborate;
