package jgo.objfile.elf;

/** The size of the addresses in an ELF file, and so of its records. */
public enum ElfClass {
  ELF32(4, 52, 32, 40, 16),
  ELF64(8, 64, 56, 64, 24);

  public final int wordSize;
  public final int headerSize;
  public final int segmentSize;
  public final int sectionSize;
  public final int symbolSize;

  ElfClass(int wordSize, int headerSize, int segmentSize, int sectionSize, int symbolSize) {
    this.wordSize = wordSize;
    this.headerSize = headerSize;
    this.segmentSize = segmentSize;
    this.sectionSize = sectionSize;
    this.symbolSize = symbolSize;
  }
}
