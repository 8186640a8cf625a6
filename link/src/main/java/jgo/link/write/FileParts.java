package jgo.link.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.tool.ToolException;

/** The bytes that a format adds to a program's own, and where they go in the file. */
final class FileParts {
  private record Part(int position, ByteSink contents) {}

  private final List<Part> parts = new ArrayList<>();

  /** Returns an offset in the file as an index, unless the file would be too large for that. */
  static int position(long offset) {
    if (offset > Integer.MAX_VALUE - Long.BYTES) {
      throw new ToolException("too much data: the executable would exceed 2 GiB");
    }
    return (int) offset;
  }

  /** Notes contents, which may still grow. */
  void add(long offset, ByteSink contents) {
    parts.add(new Part(position(offset), contents));
  }

  /** Returns a file that starts as an image does, with the parts written over it. */
  byte[] over(byte[] image, long size) {
    byte[] file = image.length == size ? image : Arrays.copyOf(image, position(size));
    parts.forEach(part -> part.contents.copyTo(file, part.position));
    return file;
  }
}
