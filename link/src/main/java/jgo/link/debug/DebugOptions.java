package jgo.link.debug;

import jgo.objfile.dwarf.Dwarf;

/**
 * How to write DWARF.
 *
 * @param goRoot what replaces {@code $GOROOT} in file names, unless it is empty
 */
public record DebugOptions(Dwarf dwarf, boolean compress, String goRoot) {}
