package jgo.objfile.pe;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.goobj.Bytes;
import jgo.objfile.tool.BinaryFile;

/** Reads the sections and symbols of a Windows program, or of a C object for Windows. */
public final class PeFile {
  /** The section numbers that name no section. */
  public static final int UNDEFINED = 0;

  public static final int ABSOLUTE = -1;

  public static final int SYMBOL_SIZE = 18;
  private static final int HEADER_SIZE = 20;

  /** 386, arm, amd64 and arm64: an object starts with one of these and has no other mark. */
  private static final Set<Integer> MACHINES = Set.of(0x14c, 0x1c4, 0x8664, 0xaa64);

  /**
   * An entry of the symbol table. Sections count from 1, and the value from the section's start.
   */
  public record PeSymbol(String name, long value, int section) {}

  private final BinaryFile file;
  private final int header;

  /** Opens a file for which {@link #isPe} holds. Its origin is for messages. */
  public PeFile(String origin, Member member) {
    file = new BinaryFile(origin, "PE", member);
    header = file.u16(0) == PeHeader.DOS_MAGIC ? file.i32(PeHeader.MAGIC_POINTER) + 4 : 0;
    if (header != 0 && file.i32(header - 4) != PeHeader.MAGIC) {
      throw file.corrupt();
    }
  }

  public static boolean isPe(Member member) {
    int first =
        member.size() < HEADER_SIZE ? 0 : Bytes.getUnsignedShort(member.bytes(), member.offset());
    return first == PeHeader.DOS_MAGIC || MACHINES.contains(first);
  }

  /** Returns the address at which the program asks to be loaded; 0 for an object. */
  public long base() {
    int optional = header + HEADER_SIZE;
    if (file.u16(header + 16) == 0) {
      return 0;
    }
    return file.u16(optional) == PeHeader.NARROW_MAGIC
        ? file.u32(optional + 28)
        : file.i64(optional + 24);
  }

  /** Returns the sections. A long name appears as a slash and its offset in the string table. */
  public List<PeSection> sections() {
    List<PeSection> sections = new ArrayList<>();
    long at = header + HEADER_SIZE + file.u16(header + 16);
    for (int i = 0; i < file.u16(header + 2); i++, at += PeSection.SIZE) {
      sections.add(
          new PeSection(
              file.string(at, PeSection.NAME_SIZE),
              file.i32(at + 8),
              file.i32(at + 12),
              file.i32(at + 16),
              file.i32(at + 20),
              file.i32(at + 36)));
    }
    return sections;
  }

  public List<PeSymbol> symbols() {
    List<PeSymbol> symbols = new ArrayList<>();
    long at = file.u32(header + 8);
    long strings = at + SYMBOL_SIZE * file.u32(header + 12);
    // The last byte of an entry counts the auxiliary ones that follow it.
    for (; at != 0 && at < strings; at += SYMBOL_SIZE * (1L + file.u8(at + 17))) {
      String name =
          file.i32(at) == 0
              ? file.string(strings + file.u32(at + 4))
              : file.string(at, PeSection.NAME_SIZE);
      int section = (short) file.u16(at + 12);
      if (section > file.u16(header + 2)) {
        throw file.corrupt();
      }
      symbols.add(new PeSymbol(name, file.u32(at + 8), section));
    }
    return symbols;
  }
}
