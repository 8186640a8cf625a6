/** Builds an executable's DWARF from the objects' fragments and the type descriptors. */
package jgo.link.debug;
