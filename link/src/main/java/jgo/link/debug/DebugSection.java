package jgo.link.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import jgo.objfile.goobj.ByteSink;

/**
 * A finished section of debugging data. It holds no relocations and is not loaded.
 *
 * @param name what follows {@code .debug_} in ELF, such as {@code info}
 * @param size the length of the contents before any compression
 * @param contents a zlib stream if they are compressed, without the header that a format adds
 */
public record DebugSection(String name, int size, boolean isCompressed, ByteSink contents) {
  /** Returns the name in a format that has no flag for compression, less its leading mark. */
  public String markedName() {
    return (isCompressed ? "zdebug_" : "debug_") + name;
  }

  /** Returns the contents in such a format. */
  public ByteSink markedContents() {
    if (!isCompressed) {
      return contents;
    }
    return new ByteSink(contents.size() + 12)
        .put("ZLIB".getBytes(UTF_8))
        .putLong(Long.reverseBytes(size))
        .put(contents);
  }
}
