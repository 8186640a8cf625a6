package jgo.nm;

import java.util.ArrayList;
import java.util.List;
import jgo.objfile.archive.Archive;
import jgo.objfile.archive.Archive.Member;
import jgo.objfile.elf.ElfFile;
import jgo.objfile.elf.ElfFile.ElfSymbol;
import jgo.objfile.elf.ElfSection;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.macho.MachOFile;
import jgo.objfile.pe.PeFile;
import jgo.objfile.tool.ToolException;

/**
 * The symbols of one object or executable.
 *
 * @param member the name of the archive member, or empty for a whole file
 */
public record Listing(String member, List<Entry> entries) {
  static final char UNDEFINED = 'U';

  /** A symbol, with the letter that says what kind it is, and whether it takes room in the file. */
  public record Entry(long address, long size, char code, String name, boolean isStored) {
    Entry(long address, long size, char code, String name) {
      this(address, size, code, name, "BbU".indexOf(code) < 0);
    }
  }

  /** Returns the listing of a file, or one for each object in an archive. */
  public static List<Listing> read(String file, byte[] bytes) {
    if (!Archive.isArchive(bytes)) {
      return List.of(read(file, new Member("", bytes)));
    }
    List<Listing> listings = new ArrayList<>();
    for (Member member : Archive.read(file, bytes)) {
      // The go command leaves empty members as signals to the linker.
      if (!member.name().equals(Archive.EXPORT_DATA) && member.size() > 0) {
        listings.add(read(file, member));
      }
    }
    return listings;
  }

  private static Listing read(String file, Member member) {
    if (ObjectFile.hasGoHeader(member)) {
      return new Listing(member.name(), entries(new ObjectFile(file, member)));
    }
    if (ElfFile.isElf(member)) {
      return new Listing(member.name(), entries(file, new ElfFile(file, member)));
    }
    if (MachOFile.isMachO(member)) {
      return new Listing(member.name(), ForeignListings.of(new MachOFile(file, member)));
    }
    if (PeFile.isPe(member)) {
      return new Listing(member.name(), ForeignListings.of(new PeFile(file, member)));
    }
    String what = member.name().isEmpty() ? "object file" : "archive member " + member.name();
    throw new ToolException("open " + file + ": unrecognized " + what);
  }

  private static List<Entry> entries(ObjectFile object) {
    List<Entry> entries = new ArrayList<>();
    for (int symbol = 0; symbol < object.symbolCount(); symbol++) {
      String name = object.name(symbol);
      if (symbol >= object.definitionCount()) {
        entries.add(new Entry(0, 0, UNDEFINED, name));
      } else if (!name.isEmpty()) {
        boolean local = object.abi(symbol) == Abi.STATIC;
        char code =
            switch (object.kind(symbol)) {
              case TEXT, TEXT_FIPS -> 'T';
              case RODATA, RODATA_FIPS -> 'R';
              case DATA, DATA_FIPS, NOPTR_DATA, NOPTR_DATA_FIPS -> 'D';
              case BSS, NOPTR_BSS, TLS_BSS -> 'B';
              default -> '?';
            };
        long size = Integer.toUnsignedLong(object.size(symbol));
        String shown = local ? name + "<1>" : name;
        entries.add(new Entry(object.dataOffset(symbol), size, scoped(code, local), shown));
      }
    }
    for (String name : object.indexedReferenceNames()) {
      entries.add(new Entry(0, 0, UNDEFINED, name));
    }
    return entries;
  }

  private static List<Entry> entries(String file, ElfFile elf) {
    List<Entry> entries = new ArrayList<>();
    String stripped = "reading " + file + ": no symbol section";
    for (ElfSymbol symbol : elf.symbols().orElseThrow(() -> new ToolException(stripped))) {
      char code = scoped(code(elf, symbol.section()), symbol.local());
      boolean isStored =
          code != UNDEFINED
              && symbol.section() < elf.sections().size()
              && elf.sections().get(symbol.section()).type() != ElfSection.NOBITS;
      entries.add(new Entry(symbol.value(), symbol.size(), code, symbol.name(), isStored));
    }
    return entries;
  }

  private static char code(ElfFile elf, int section) {
    if (section == ElfFile.UNDEFINED) {
      return UNDEFINED;
    }
    if (section >= elf.sections().size()) {
      return section == ElfFile.COMMON ? 'B' : '?';
    }
    int access = ElfSection.ALLOC | ElfSection.WRITE | ElfSection.EXECUTE;
    return switch ((int) elf.sections().get(section).flags() & access) {
      case ElfSection.ALLOC | ElfSection.EXECUTE -> 'T';
      case ElfSection.ALLOC | ElfSection.WRITE -> 'D';
      case ElfSection.ALLOC -> 'R';
      default -> '?';
    };
  }

  /** Local symbols are shown in lower case, which for the question mark is an underscore. */
  private static char scoped(char code, boolean local) {
    return !local ? code : code == '?' ? '_' : Character.toLowerCase(code);
  }
}
