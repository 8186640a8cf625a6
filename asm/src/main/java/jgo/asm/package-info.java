/** The assembler: Plan 9 assembly to a Go object. */
package jgo.asm;
