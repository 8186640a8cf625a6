/** The shape of a function: its loops, how often its blocks run, and the order of its code. */
package jgo.compile.backend.flow;
