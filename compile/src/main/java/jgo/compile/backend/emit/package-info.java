/** Writes allocated code into a function body for the assembler, with its tables and funcdata. */
package jgo.compile.backend.emit;
