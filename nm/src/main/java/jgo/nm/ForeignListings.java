package jgo.nm;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import jgo.nm.Listing.Entry;
import jgo.objfile.macho.MachOFile;
import jgo.objfile.macho.MachOSection;
import jgo.objfile.pe.PeFile;
import jgo.objfile.pe.PeSection;

/** Lists the symbols of Windows's and macOS's files, which record no sizes. */
final class ForeignListings {
  private ForeignListings() {}

  static List<Entry> of(PeFile file) {
    List<PeSection> sections = file.sections();
    List<Entry> entries = new ArrayList<>();
    for (PeFile.PeSymbol symbol : file.symbols()) {
      if (symbol.section() > 0) {
        PeSection section = sections.get(symbol.section() - 1);
        long start = file.base() + Integer.toUnsignedLong(section.address());
        entries.add(new Entry(start + symbol.value(), 0, code(section), symbol.name()));
      } else {
        char code =
            symbol.section() == PeFile.UNDEFINED
                ? Listing.UNDEFINED
                : symbol.section() == PeFile.ABSOLUTE ? 'C' : '?';
        entries.add(new Entry(symbol.value(), 0, code, symbol.name()));
      }
    }
    return sized(entries);
  }

  static List<Entry> of(MachOFile file) {
    List<MachOSection> sections = file.sections();
    List<Entry> entries = new ArrayList<>();
    for (MachOFile.MachOSymbol symbol : file.symbols()) {
      int number = symbol.section();
      char code =
          number == 0
              ? Listing.UNDEFINED
              : number > sections.size() ? '?' : code(sections.get(number - 1));
      entries.add(new Entry(symbol.address(), 0, code, symbol.name()));
    }
    return sized(entries);
  }

  private static char code(PeSection section) {
    if ((section.flags() & PeSection.CODE) != 0) {
      return 'T';
    } else if ((section.flags() & PeSection.DATA) != 0) {
      return (section.flags() & PeSection.WRITE) == 0 ? 'R' : 'D';
    }
    return (section.flags() & PeSection.ZEROED) == 0 ? '?' : 'B';
  }

  private static char code(MachOSection section) {
    return switch (section.segment()) {
      case "__TEXT" -> section.name().equals("__text") ? 'T' : 'R';
      case "__DATA_CONST" -> 'R';
      case "__DATA" -> section.name().matches("__(noptr)?bss") ? 'B' : 'D';
      default -> '?';
    };
  }

  /** A symbol is taken to reach to the next higher address. */
  private static List<Entry> sized(List<Entry> entries) {
    NavigableSet<Long> addresses = new TreeSet<>(Long::compareUnsigned);
    entries.forEach(entry -> addresses.add(entry.address()));
    return entries.stream()
        .map(
            entry -> {
              Long next = addresses.higher(entry.address());
              return new Entry(
                  entry.address(),
                  next == null ? 0 : next - entry.address(),
                  entry.code(),
                  entry.name());
            })
        .toList();
  }
}
