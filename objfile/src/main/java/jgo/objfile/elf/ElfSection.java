package jgo.objfile.elf;

import jgo.objfile.goobj.ByteSink;

/** An ELF section header. */
public record ElfSection(
    String name,
    int type,
    long flags,
    long address,
    long offset,
    long size,
    int link,
    int info,
    long alignment,
    long entrySize) {

  public static final int PROGBITS = 1;
  public static final int SYMTAB = 2;
  public static final int STRTAB = 3;
  public static final int RELA = 4;
  public static final int HASH = 5;
  public static final int DYNAMIC = 6;
  public static final int NOTE = 7;
  public static final int NOBITS = 8;
  public static final int DYNSYM = 11;

  public static final int WRITE = 1;
  public static final int ALLOC = 2;
  public static final int EXECUTE = 4;
  public static final int COMPRESSED = 0x800;

  /** Appends the little-endian form, given where the name is in the section names. */
  public void encode(ElfClass elfClass, ByteSink out, int nameOffset) {
    int word = elfClass.wordSize;
    out.putInt(nameOffset)
        .putInt(type)
        .putInteger(word, flags)
        .putInteger(word, address)
        .putInteger(word, offset);
    out.putInteger(word, size)
        .putInt(link)
        .putInt(info)
        .putInteger(word, alignment)
        .putInteger(word, entrySize);
  }
}
