/**
 * Rewrites of counting loops without branches in their bodies: unrolling, vectors and recurrences.
 */
package jgo.compile.optimize.loops;
