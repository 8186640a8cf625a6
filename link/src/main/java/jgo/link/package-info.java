/** The linker: archives to an executable. */
package jgo.link;
