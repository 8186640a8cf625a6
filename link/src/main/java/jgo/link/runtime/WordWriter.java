package jgo.link.runtime;

import it.unimi.dsi.fastutil.ints.IntList;
import jgo.link.load.SymbolTable;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;

/** Builds a generated symbol one pointer-sized field after another. */
final class WordWriter {
  private final Symbol symbol;
  private final int word;

  WordWriter(String name, SymbolKind kind, int word) {
    this.symbol = new Symbol(name, Abi.ABI0, kind).setAlignment(word);
    this.word = word;
  }

  Symbol symbol() {
    return symbol;
  }

  WordWriter integer(long value) {
    symbol.putInteger((int) symbol.size(), word, value);
    return this;
  }

  WordWriter zeros(int words) {
    symbol.putBytes((int) symbol.size(), new byte[words * word]);
    return this;
  }

  WordWriter address(SymbolRef target) {
    symbol.putAddress((int) symbol.size(), word, target, 0);
    return this;
  }

  WordWriter addresses(String... names) {
    for (String name : names) {
      address(SymbolName.abi0(name));
    }
    return this;
  }

  WordWriter addresses(IntList targets) {
    targets.forEach(target -> address(SymbolTable.reference(target)));
    return this;
  }

  WordWriter slice(SymbolRef elements, long length) {
    return address(elements).integer(length).integer(length);
  }
}
