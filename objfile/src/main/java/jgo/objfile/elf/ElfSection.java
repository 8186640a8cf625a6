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

  /** The size of a header in a 64-bit file. */
  public static final int SIZE = 64;

  /** Appends the 64-bit little-endian form, given where the name is in the section names. */
  public void encode(ByteSink out, int nameOffset) {
    out.putInt(nameOffset).putInt(type).putLong(flags).putLong(address).putLong(offset);
    out.putLong(size).putInt(link).putInt(info).putLong(alignment).putLong(entrySize);
  }
}
