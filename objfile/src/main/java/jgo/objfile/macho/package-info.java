/** Apple's Mach-O format, in its 64-bit form. */
package jgo.objfile.macho;
