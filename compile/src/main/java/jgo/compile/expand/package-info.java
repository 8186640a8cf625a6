/** Spells out what the back end does not know: allocations, and which writes need a barrier. */
package jgo.compile.expand;
