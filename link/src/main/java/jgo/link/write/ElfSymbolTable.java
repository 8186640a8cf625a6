package jgo.link.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;

/** The contents of {@code .symtab} and {@code .strtab}: functions, variables and labels. */
final class ElfSymbolTable {
  static final int ENTRY_SIZE = 24;

  private static final int GLOBAL = 0x10;
  private static final int OBJECT = 1;
  private static final int FUNCTION = 2;

  /** The compiler's own constants, which are too many and too dull to list. */
  private static final List<String> HIDDEN_PREFIXES =
      List.of("type:", "go:string.", "runtime.gcbits.");

  private final SymbolTable symbols;
  private final ByteSink locals = new ByteSink().putZeros(ENTRY_SIZE);
  private final ByteSink globals = new ByteSink();
  private final ByteSink names = new ByteSink().putByte(0);

  ElfSymbolTable(SymbolTable symbols) {
    this.symbols = symbols;
  }

  void addAll(Section section, int sectionNumber, IntList members, Addresses addresses) {
    for (int i = 0; i < members.size(); i++) {
      int symbol = members.getInt(i);
      if (isListed(section, symbol)) {
        add(symbol, sectionNumber, addresses.address(symbol), section == Section.TEXT);
      }
    }
  }

  /** Returns the number of local entries, which ELF wants first. */
  int localCount() {
    return locals.size() / ENTRY_SIZE;
  }

  ByteSink entries() {
    return new ByteSink(locals.size() + globals.size()).put(locals).put(globals);
  }

  ByteSink names() {
    return names;
  }

  private boolean isListed(Section section, int symbol) {
    ObjectFile file = symbols.file(symbol);
    int index = symbols.index(symbol);
    if (file.nameLength(index) == 0 || file.has(index, SymbolFlag.GO_TYPE)) {
      return false;
    }
    if (index >= file.firstContentAddressed() && index < file.firstNamed()) {
      return file.has(index, SymbolFlag.ITAB);
    }
    return switch (section) {
      case PCLNTAB -> symbols.unit(symbol).packagePath().isEmpty();
      case RODATA, RELOCATED_RODATA -> !isHidden(file.name(index));
      default -> true;
    };
  }

  private static boolean isHidden(String name) {
    for (String prefix : HIDDEN_PREFIXES) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return name.endsWith("·f");
  }

  private void add(int symbol, int sectionNumber, long address, boolean isText) {
    boolean local = symbols.abi(symbol) == Abi.STATIC || symbols.kind(symbol) == SymbolKind.NONE;
    ByteSink entries = local ? locals : globals;
    entries.putInt(names.size()).putByte((local ? 0 : GLOBAL) | (isText ? FUNCTION : OBJECT));
    entries.putByte(0).putShort(sectionNumber).putLong(address).putLong(symbols.size(symbol));
    ObjectFile file = symbols.file(symbol);
    int index = symbols.index(symbol);
    names.put(file.bytes(), file.namePosition(index), file.nameLength(index));
    if (isText
        && file.abi(index) == Abi.ABI0
        && symbols.find(SymbolName.internal(file.name(index))) != 0) {
      names.put(".abi0".getBytes(UTF_8));
    }
    names.putByte(0);
  }
}
