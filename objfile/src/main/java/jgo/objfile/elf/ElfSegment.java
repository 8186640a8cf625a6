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

  /** Appends the little-endian form. */
  public void encode(ElfClass elfClass, ByteSink out) {
    int word = elfClass.wordSize;
    out.putInt(type);
    if (elfClass == ElfClass.ELF64) {
      out.putInt(flags);
    }
    out.putInteger(word, offset)
        .putInteger(word, address)
        .putInteger(word, address)
        .putInteger(word, fileSize)
        .putInteger(word, memorySize);
    if (elfClass == ElfClass.ELF32) {
      out.putInt(flags);
    }
    out.putInteger(word, alignment);
  }
}
