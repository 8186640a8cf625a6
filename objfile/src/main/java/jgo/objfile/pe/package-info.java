/** Windows's Portable Executable format. */
package jgo.objfile.pe;
