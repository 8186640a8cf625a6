/** The text form of procedures, for dumps and tests, and the check that one is well formed. */
package jgo.compile.ssa.text;
