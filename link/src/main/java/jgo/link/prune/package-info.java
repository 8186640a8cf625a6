/** Decides which symbols the program needs, and checks the nosplit functions among them. */
package jgo.link.prune;
