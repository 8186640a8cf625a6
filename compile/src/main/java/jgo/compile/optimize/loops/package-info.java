/** Rewrites of counting loops without branches in their bodies: unrolling and vectors. */
package jgo.compile.optimize.loops;
