/** Assigns addresses, applies relocations, and wraps the result in an executable format. */
package jgo.link.write;
