package jgo.objfile.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.goobj.Bytes;
import jgo.objfile.tool.ToolException;

/** Reads the sections and symbols of an ELF file of either word size and byte order. */
public final class ElfFile {
  /** The section number of a symbol that is only referred to. */
  public static final int UNDEFINED = 0;

  /** The section number of a C common block. */
  public static final int COMMON = 0xfff2;

  /** An entry of the symbol table. */
  public record ElfSymbol(String name, long value, long size, boolean local, int section) {}

  private final String origin;
  private final ByteBuffer bytes;
  private final boolean wide;
  private final List<ElfSection> sections;

  /** Opens a file for which {@link #isElf} holds. Its origin is for messages. */
  public ElfFile(String origin, Member member) {
    this(origin, ByteBuffer.wrap(member.bytes(), member.offset(), member.size()));
  }

  public ElfFile(String origin, ByteBuffer file) {
    this.origin = origin;
    bytes = file.slice();
    wide = bytes.get(4) == 2;
    bytes.order(bytes.get(5) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    sections = checked(this::readSections);
  }

  public static boolean isElf(Member member) {
    return member.size() >= 16 && Bytes.getInt(member.bytes(), member.offset()) == ElfHeader.MAGIC;
  }

  /** Returns the sections by number, starting with the null one. */
  public List<ElfSection> sections() {
    return sections;
  }

  public byte[] contents(ElfSection section) {
    return checked(
        () -> {
          ByteBuffer range =
              bytes.slice(Math.toIntExact(section.offset()), Math.toIntExact(section.size()));
          byte[] contents = new byte[range.remaining()];
          range.get(contents);
          return contents;
        });
  }

  /** Returns the symbols, less the null one, unless the file is stripped. */
  public Optional<List<ElfSymbol>> symbols() {
    return sections.stream()
        .filter(section -> section.type() == ElfSection.SYMTAB)
        .findFirst()
        .map(table -> checked(() -> readSymbols(table)));
  }

  private List<ElfSection> readSections() {
    seek(wide ? 40 : 32);
    long table = word();
    seek(wide ? 58 : 46);
    int entrySize = bytes.getChar();
    int count = bytes.getChar();
    int namesSection = bytes.getChar();
    List<ElfSection> result = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      seek(table + (long) namesSection * entrySize + (wide ? 24 : 16));
      long names = word();
      seek(table + (long) i * entrySize);
      String name = string(names + bytes.getInt());
      result.add(
          new ElfSection(
              name,
              bytes.getInt(),
              word(),
              word(),
              word(),
              word(),
              bytes.getInt(),
              bytes.getInt(),
              word(),
              word()));
    }
    return List.copyOf(result);
  }

  private List<ElfSymbol> readSymbols(ElfSection table) {
    long names = sections.get(table.link()).offset();
    int entrySize = wide ? 24 : 16;
    List<ElfSymbol> symbols = new ArrayList<>();
    for (long at = entrySize; at < table.size(); at += entrySize) {
      long entry = table.offset() + at;
      seek(entry);
      String name = string(names + bytes.getInt());
      seek(entry + (wide ? 4 : 12));
      boolean local = (bytes.get() & 0xf0) == 0;
      bytes.get();
      int section = bytes.getChar();
      seek(entry + (wide ? 8 : 4));
      symbols.add(new ElfSymbol(name, word(), word(), local, section));
    }
    return symbols;
  }

  private void seek(long offset) {
    bytes.position(Math.toIntExact(offset));
  }

  private long word() {
    return wide ? bytes.getLong() : Integer.toUnsignedLong(bytes.getInt());
  }

  private String string(long offset) {
    int start = Math.toIntExact(offset);
    int end = start;
    while (bytes.get(end) != 0) {
      end++;
    }
    byte[] text = new byte[end - start];
    bytes.get(start, text);
    return new String(text, UTF_8);
  }

  /** Runs a read, in which any offset that leaves the file means that the file is damaged. */
  private <T> T checked(Supplier<T> read) {
    try {
      return read.get();
    } catch (IndexOutOfBoundsException
        | IllegalArgumentException
        | BufferUnderflowException
        | ArithmeticException e) {
      throw new ToolException(origin + ": truncated or corrupt ELF file", e);
    }
  }
}
