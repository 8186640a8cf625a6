package jgo.objfile.elf;

import jgo.objfile.goobj.ByteSink;

/** An ELF program header. */
public record ElfSegment(
    int type,
    int flags,
    long offset,
    long address,
    long fileSize,
    long memorySize,
    long alignment) {

  public static final int LOAD = 1;
  public static final int DYNAMIC = 2;
  public static final int INTERP = 3;
  public static final int NOTE = 4;
  public static final int PHDR = 6;
  public static final int GNU_STACK = 0x6474e551;
  public static final int GNU_RELRO = 0x6474e552;

  public static final int EXECUTE = 1;
  public static final int WRITE = 2;
  public static final int READ = 4;

  /** The size of a header in a 64-bit file. */
  public static final int SIZE = 56;

  /** Appends the 64-bit little-endian form. */
  public void encode(ByteSink out) {
    out.putInt(type).putInt(flags).putLong(offset).putLong(address).putLong(address);
    out.putLong(fileSize).putLong(memorySize).putLong(alignment);
  }
}
