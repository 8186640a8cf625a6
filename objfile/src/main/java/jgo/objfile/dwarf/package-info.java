/**
 * The DWARF that objects carry, in the layout of gc's, and the vocabulary that the linker shares.
 */
package jgo.objfile.dwarf;
