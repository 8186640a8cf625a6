package jgo.objfile.pe;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import jgo.objfile.goobj.ByteSink;

/**
 * The start of a program: the MS-DOS stub, the file header, the optional header and the sections.
 *
 * @param movable whether the loader may choose another base
 * @param entry relative to the base
 * @param symbolsPosition where the symbols, and after them the string table, are in the file
 */
public record PeHeader(
    int machine,
    int wordSize,
    long base,
    boolean movable,
    boolean graphical,
    int entry,
    List<PeSection> sections,
    Map<Directory, Range> directories,
    int symbolsPosition,
    int symbolCount) {
  /** The room that the headers get, in the file and in memory. */
  public static final int SIZE = 0x600;

  public static final int SECTION_ALIGNMENT = 0x1000;
  public static final int FILE_ALIGNMENT = 0x200;

  static final int DOS_MAGIC = 0x5a4d;
  static final int MAGIC = 0x4550;
  static final int MAGIC_POINTER = 0x3c;
  static final int NARROW_MAGIC = 0x10b;
  private static final int WIDE_MAGIC = 0x20b;
  private static final int DIRECTORY_COUNT = 16;

  private static final int EXECUTABLE = 0x2;
  private static final int LARGE_ADDRESSES = 0x20;
  private static final int NARROW_MACHINE = 0x100;
  private static final int HIGH_ENTROPY = 0x20;
  private static final int DYNAMIC_BASE = 0x40;
  private static final int NO_EXECUTABLE_DATA = 0x100;
  private static final int TERMINAL_SERVER_AWARE = 0x8000;

  /** The tables that the loader looks for. */
  public enum Directory {
    IMPORTS(1),
    EXCEPTIONS(3),
    BASE_RELOCATIONS(5),
    IMPORT_ADDRESSES(12);

    private final int number;

    Directory(int number) {
      this.number = number;
    }
  }

  /** Some memory, relative to the base. */
  public record Range(int address, int size) {}

  public ByteSink encode() {
    ByteSink out = new ByteSink().putShort(DOS_MAGIC).putZeros(MAGIC_POINTER - 2).putInt(0x80);
    // Go's own reader wants a stub of some length. This one exits with status 1.
    out.put(HexFormat.of().parseHex("b8014ccd21")).align(0x80);
    out.setInt(2, 0x80 | 1 << 16); // the stub's bytes and pages
    out.setInt(8, 4); // the paragraphs of its header
    ByteSink optional = optionalHeader();
    out.putInt(MAGIC).putShort(machine).putShort(sections.size()).putInt(0);
    out.putInt(symbolsPosition).putInt(symbolCount).putShort(optional.size());
    out.putShort(EXECUTABLE | (isWide() ? LARGE_ADDRESSES : NARROW_MACHINE)).put(optional);
    sections.forEach(section -> section.encode(out));
    return out;
  }

  private ByteSink optionalHeader() {
    PeSection text = sections.getFirst();
    PeSection last = sections.getLast();
    int data = sections.stream().skip(1).mapToInt(PeSection::fileSize).sum();
    ByteSink out = new ByteSink().putShort(isWide() ? WIDE_MAGIC : NARROW_MAGIC).putShort(3);
    out.putInt(text.fileSize()).putInt(data).putInt(0).putInt(entry).putInt(text.address());
    if (!isWide()) {
      out.putInt(sections.get(1).address());
    }
    out.putInteger(wordSize, base).putInt(SECTION_ALIGNMENT).putInt(FILE_ALIGNMENT);
    // The versions of the system, the program and the subsystem. 6.1 is Windows 7.
    out.putShort(6).putShort(1).putShort(1).putShort(0).putShort(6).putShort(1).putInt(0);
    out.putInt(last.address() + last.memorySize() + SECTION_ALIGNMENT - 1 & -SECTION_ALIGNMENT);
    out.putInt(SIZE).putInt(0).putShort(graphical ? 2 : 3);
    int randomized = movable ? DYNAMIC_BASE | (isWide() ? HIGH_ENTROPY : 0) : 0;
    out.putShort(randomized | NO_EXECUTABLE_DATA | TERMINAL_SERVER_AWARE);
    // What is reserved and committed for each thread's stack, and then for the heap.
    out.putInteger(wordSize, (long) wordSize << 18).putInteger(wordSize, SECTION_ALIGNMENT);
    out.putInteger(wordSize, 1 << 20).putInteger(wordSize, SECTION_ALIGNMENT);
    int start = out.putInt(0).putInt(DIRECTORY_COUNT).size();
    out.putZeros(DIRECTORY_COUNT * Long.BYTES);
    directories.forEach(
        (directory, range) -> {
          out.setInt(start + directory.number * Long.BYTES, range.address);
          out.setInt(start + directory.number * Long.BYTES + Integer.BYTES, range.size);
        });
    return out;
  }

  private boolean isWide() {
    return wordSize == Long.BYTES;
  }
}
