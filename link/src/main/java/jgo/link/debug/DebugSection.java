package jgo.link.debug;

import jgo.objfile.goobj.ByteSink;

/**
 * A finished section of debugging data. It holds no relocations and is not loaded.
 *
 * @param name what follows {@code .debug_} in ELF, such as {@code info}
 * @param size the length of the contents before any compression
 * @param contents a zlib stream if they are compressed, without the header that a format adds
 */
public record DebugSection(String name, int size, boolean isCompressed, ByteSink contents) {}
