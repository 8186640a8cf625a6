package jgo.link.write;

import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;
import jgo.objfile.elf.ElfClass;
import jgo.objfile.goobj.ByteSink;

/** The contents of {@code .symtab} and {@code .strtab}. */
final class ElfSymbolTable {
  private static final int GLOBAL = 0x10;
  private static final int OBJECT = 1;
  private static final int FUNCTION = 2;

  private final ElfClass elfClass;
  private final SymbolTable symbols;
  private final ListedSymbols listed;
  private final ByteSink locals = new ByteSink();
  private final ByteSink globals = new ByteSink();
  private final ByteSink names = new ByteSink().putByte(0);

  ElfSymbolTable(ElfClass elfClass, Program program) {
    this.elfClass = elfClass;
    this.symbols = program.symbols();
    this.listed = new ListedSymbols(program);
    locals.putZeros(elfClass.symbolSize);
  }

  void addAll(Section section, int sectionNumber, Addresses addresses) {
    int type = section == Section.TEXT ? FUNCTION : OBJECT;
    listed.forEach(section, symbol -> add(symbol, sectionNumber, addresses.address(symbol), type));
  }

  /** Returns the number of local entries, which ELF wants first. */
  int localCount() {
    return locals.size() / elfClass.symbolSize;
  }

  ByteSink entries() {
    return new ByteSink(locals.size() + globals.size()).put(locals).put(globals);
  }

  ByteSink names() {
    return names;
  }

  private void add(int symbol, int sectionNumber, long address, int type) {
    boolean local = listed.isLocal(symbol);
    int description = (local ? 0 : GLOBAL) | type | sectionNumber << Short.SIZE;
    ByteSink entries = (local ? locals : globals).putInt(names.size());
    if (elfClass == ElfClass.ELF64) {
      entries.putInt(description).putLong(address).putLong(symbols.size(symbol));
    } else {
      entries.putInt((int) address).putInt(symbols.size(symbol)).putInt(description);
    }
    listed.putName(symbol, names);
  }
}
