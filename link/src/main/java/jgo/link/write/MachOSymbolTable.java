package jgo.link.write;

import jgo.link.layout.Section;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.macho.MachOFile;

/** The symbols of a macOS program. Its own are all local, and the imports follow them. */
final class MachOSymbolTable {
  private static final int UNDEFINED = 0x1;
  private static final int IN_SECTION = 0xe;

  private final ListedSymbols listed;
  private final Addresses addresses;
  private final ByteSink entries = new ByteSink();
  private final ByteSink names = new ByteSink().putText(" ");

  MachOSymbolTable(Program program, Addresses addresses) {
    this.listed = new ListedSymbols(program);
    this.addresses = addresses;
  }

  void addAll(Section section, int number) {
    listed.forEach(
        section,
        symbol -> {
          add(IN_SECTION, number, addresses.address(symbol));
          listed.putName(symbol, names);
        });
  }

  void addUndefined(String name) {
    add(UNDEFINED, 0, 0);
    names.putText(name);
  }

  int count() {
    return entries.size() / MachOFile.SYMBOL_SIZE;
  }

  ByteSink entries() {
    return entries;
  }

  ByteSink names() {
    return names;
  }

  private void add(int type, int section, long address) {
    entries.putInt(names.size()).putByte(type).putByte(section).putShort(0).putLong(address);
    names.putByte('_');
  }
}
