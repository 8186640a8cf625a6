/** Shows the compiler's work: dumps of each stage, the assembly listing, and the SSA page. */
package jgo.compile.inspect;
