/** Finds a program's objects and resolves their symbols to one numbering. */
package jgo.link.load;
