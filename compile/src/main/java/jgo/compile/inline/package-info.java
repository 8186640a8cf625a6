/** Chooses the calls to replace by the callee's body, and replaces them. */
package jgo.compile.inline;
