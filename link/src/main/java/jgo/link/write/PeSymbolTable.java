package jgo.link.write;

import jgo.link.layout.Section;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.pe.PeFile;
import jgo.objfile.pe.PeSection;

/** The symbols of a Windows program, and the string table that follows them. */
final class PeSymbolTable {
  private static final int FUNCTION = 0x20;
  private static final int EXTERNAL = 2;
  private static final int STATIC = 3;

  private final ListedSymbols listed;
  private final Addresses addresses;
  private final ByteSink entries = new ByteSink();

  /** It starts with its own size. */
  private final ByteSink strings = new ByteSink().putInt(0);

  PeSymbolTable(Program program, Addresses addresses) {
    this.listed = new ListedSymbols(program);
    this.addresses = addresses;
  }

  /** Lists a part of the file's section that has a number and starts at an address. */
  void addAll(Section section, int number, long start) {
    listed.forEach(
        section,
        symbol -> {
          entries
              .putInt(0)
              .putInt(strings.size())
              .putInt((int) (addresses.address(symbol) - start));
          entries.putShort(number).putShort(section == Section.TEXT ? FUNCTION : 0);
          entries.putByte(listed.isLocal(symbol) ? STATIC : EXTERNAL).putByte(0);
          listed.putName(symbol, strings);
        });
  }

  /** Returns what a section's header holds for a name. */
  String sectionName(String name) {
    if (name.length() <= PeSection.NAME_SIZE) {
      return name;
    }
    String reference = "/" + strings.size();
    strings.putText(name);
    return reference;
  }

  int count() {
    return entries.size() / PeFile.SYMBOL_SIZE;
  }

  ByteSink encode() {
    strings.setInt(0, strings.size());
    return new ByteSink(entries.size() + strings.size()).put(entries).put(strings);
  }
}
