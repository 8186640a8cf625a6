package jgo.link.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntConsumer;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;

/** Chooses what the symbol table of an executable shows: functions, variables and labels. */
final class ListedSymbols {
  /** The compiler's own constants, which are too many and too dull to list. */
  private static final List<String> HIDDEN_PREFIXES =
      List.of("type:", "go:string.", "runtime.gcbits.");

  private final SymbolTable symbols;
  private final Layout layout;

  ListedSymbols(Program program) {
    this.symbols = program.symbols();
    this.layout = program.layout();
  }

  /** Visits the listed symbols of a section, by increasing address. */
  void forEach(Section section, IntConsumer action) {
    IntList members = layout.members(section);
    for (int i = 0; i < members.size(); i++) {
      if (isListed(section, members.getInt(i))) {
        action.accept(members.getInt(i));
      }
    }
  }

  boolean isLocal(int symbol) {
    return symbols.abi(symbol) == Abi.STATIC || symbols.kind(symbol) == SymbolKind.NONE;
  }

  /** Appends a name and a zero byte. Of a function with two conventions, ABI0 gets a suffix. */
  void putName(int symbol, ByteSink names) {
    ObjectFile file = symbols.file(symbol);
    int index = symbols.index(symbol);
    names.put(file.bytes(), file.namePosition(index), file.nameLength(index));
    if (file.kind(index).isText() && file.abi(index) == Abi.ABI0) {
      int twin = symbols.find(SymbolName.internal(file.name(index)));
      if (twin != 0 && twin != symbol) {
        names.put(".abi0".getBytes(UTF_8));
      }
    }
    names.putByte(0);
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
      case STUBS, IMPORT_ADDRESSES -> false;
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
}
