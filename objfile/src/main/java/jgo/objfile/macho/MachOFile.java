package jgo.objfile.macho;

import java.util.ArrayList;
import java.util.List;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.goobj.Bytes;
import jgo.objfile.tool.BinaryFile;

/** Reads the sections and symbols of a 64-bit Mach-O file. */
public final class MachOFile {
  public static final int MAGIC = 0xfeedfacf;
  public static final int HEADER_SIZE = 32;
  public static final int SYMBOL_SIZE = 16;

  /** The bits of a symbol's type that make it a note for debuggers. */
  private static final int DEBUGGING = 0xe0;

  /** An entry of the symbol table. Sections count from 1; 0 is none. */
  public record MachOSymbol(String name, long address, int section) {}

  private final BinaryFile file;

  /** Opens a file for which {@link #isMachO} holds. Its origin is for messages. */
  public MachOFile(String origin, Member member) {
    file = new BinaryFile(origin, "Mach-O", member);
  }

  public static boolean isMachO(Member member) {
    return member.size() >= HEADER_SIZE && Bytes.getInt(member.bytes(), member.offset()) == MAGIC;
  }

  public List<MachOSection> sections() {
    List<MachOSection> sections = new ArrayList<>();
    for (long segment : find(LoadCommand.SEGMENT_64)) {
      long at = segment + 72;
      for (long i = 0; i < file.u32(segment + 64); i++, at += MachOSection.SIZE) {
        String name = file.string(at, MachOSection.NAME_SIZE);
        String owner = file.string(at + MachOSection.NAME_SIZE, MachOSection.NAME_SIZE);
        sections.add(
            new MachOSection(
                owner,
                name,
                file.i64(at + 32),
                file.i64(at + 40),
                file.i32(at + 48),
                1 << file.i32(at + 52),
                file.i32(at + 64),
                file.i32(at + 68),
                file.i32(at + 72)));
      }
    }
    return sections;
  }

  /** Returns the symbols. Go's names lose the underscore that the format puts before every name. */
  public List<MachOSymbol> symbols() {
    List<MachOSymbol> symbols = new ArrayList<>();
    for (long table : find(LoadCommand.SYMTAB)) {
      long at = file.u32(table + 8);
      for (long i = 0; i < file.u32(table + 12); i++, at += SYMBOL_SIZE) {
        if ((file.u8(at + 4) & DEBUGGING) == 0) {
          String name = file.string(file.u32(table + 16) + file.u32(at));
          boolean prefixed = name.startsWith("_") && name.contains(".");
          symbols.add(
              new MachOSymbol(
                  prefixed ? name.substring(1) : name, file.i64(at + 8), file.u8(at + 5)));
        }
      }
    }
    return symbols;
  }

  BinaryFile fields() {
    return file;
  }

  /** Returns where the commands of a kind start. */
  List<Long> find(LoadCommand kind) {
    List<Long> found = new ArrayList<>();
    long at = HEADER_SIZE;
    for (long i = 0; i < file.u32(16); i++, at += file.u32(at + 4)) {
      if (file.u32(at + 4) == 0) {
        throw file.corrupt();
      } else if (file.i32(at) == kind.number) {
        found.add(at);
      }
    }
    return found;
  }
}
