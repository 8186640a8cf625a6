/** Tells debuggers where a function's variables are, and which lines can see them. */
package jgo.compile.backend.debug;
