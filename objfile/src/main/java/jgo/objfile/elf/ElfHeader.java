package jgo.objfile.elf;

import java.util.List;
import jgo.objfile.goobj.ByteSink;

/**
 * The start of a 64-bit little-endian ELF program: the file header, then the program headers.
 *
 * @param sectionCount the number of section headers, of which the last is for the section names
 */
public record ElfHeader(
    boolean positionIndependent,
    int machine,
    long entry,
    List<ElfSegment> segments,
    long sectionHeadersOffset,
    int sectionCount) {

  /** The size of the file header. */
  public static final int SIZE = 64;

  static final int MAGIC = 0x464c457f;
  private static final int TYPE_EXECUTABLE = 2;
  private static final int TYPE_SHARED = 3;

  public ByteSink encode() {
    ByteSink out = new ByteSink().putInt(MAGIC);
    out.put(new byte[] {2, 1, 1}).align(16); // 64-bit, little-endian, version 1
    out.putShort(positionIndependent ? TYPE_SHARED : TYPE_EXECUTABLE).putShort(machine).putInt(1);
    out.putLong(entry).putLong(SIZE).putLong(sectionHeadersOffset).putInt(0).putShort(SIZE);
    out.putShort(ElfSegment.SIZE).putShort(segments.size());
    out.putShort(ElfSection.SIZE).putShort(sectionCount).putShort(sectionCount - 1);
    segments.forEach(segment -> segment.encode(out));
    return out;
  }
}
