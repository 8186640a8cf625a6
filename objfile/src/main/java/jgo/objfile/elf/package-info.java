/** The ELF format: reading sections and symbols, and encoding the headers of an executable. */
package jgo.objfile.elf;
