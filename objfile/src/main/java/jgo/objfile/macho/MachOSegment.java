package jgo.objfile.macho;

import java.util.List;
import jgo.objfile.goobj.ByteSink;

/** A segment. Its position is in the file. */
public record MachOSegment(
    String name,
    long address,
    long memorySize,
    long position,
    long fileSize,
    int access,
    int flags,
    List<MachOSection> sections) {
  public static final int READ = 1;
  public static final int WRITE = 2;
  public static final int EXECUTE = 4;

  /** A flag: the loader protects the segment once it has adjusted the addresses. */
  public static final int READ_ONLY_AFTER_LOADING = 0x10;

  /** Returns the load command. */
  public ByteSink encode() {
    ByteSink out = new ByteSink().put(MachOSection.nameField(name));
    out.putLong(address).putLong(memorySize).putLong(position).putLong(fileSize);
    out.putInt(access).putInt(access).putInt(sections.size()).putInt(flags);
    sections.forEach(section -> section.encode(out));
    return LoadCommand.SEGMENT_64.with(out);
  }
}
