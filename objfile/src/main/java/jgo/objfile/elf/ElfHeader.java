package jgo.objfile.elf;

import java.util.List;
import jgo.objfile.goobj.ByteSink;

/**
 * The start of a little-endian ELF program: the file header, then the program headers.
 *
 * @param sectionCount the number of section headers, of which the last is for the section names
 */
public record ElfHeader(
    ElfClass elfClass,
    boolean positionIndependent,
    int machine,
    int flags,
    long entry,
    List<ElfSegment> segments,
    long sectionHeadersOffset,
    int sectionCount) {

  static final int MAGIC = 0x464c457f;
  private static final int TYPE_EXECUTABLE = 2;
  private static final int TYPE_SHARED = 3;

  public ByteSink encode() {
    ByteSink out = new ByteSink().putInt(MAGIC);
    int word = elfClass.wordSize;
    out.putByte(word / Integer.BYTES).putByte(1).putByte(1).align(16); // little-endian, version 1
    out.putShort(positionIndependent ? TYPE_SHARED : TYPE_EXECUTABLE).putShort(machine).putInt(1);
    out.putInteger(word, entry)
        .putInteger(word, elfClass.headerSize)
        .putInteger(word, sectionHeadersOffset);
    out.putInt(flags)
        .putShort(elfClass.headerSize)
        .putShort(elfClass.segmentSize)
        .putShort(segments.size());
    out.putShort(elfClass.sectionSize).putShort(sectionCount).putShort(sectionCount - 1);
    segments.forEach(segment -> segment.encode(elfClass, out));
    return out;
  }
}
