package jgo.compile.symbols;

import java.util.OptionalLong;
import jgo.compile.ssa.Global;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolRef;

/** A symbol that holds data. */
public class DataSymbol implements Global {
  private final SymbolRef symbol;
  private final boolean readOnly;

  DataSymbol(SymbolRef symbol, boolean readOnly) {
    this.symbol = symbol;
    this.readOnly = readOnly;
  }

  @Override
  public final SymbolRef symbol() {
    return symbol;
  }

  @Override
  public final boolean isReadOnly() {
    return readOnly;
  }

  @Override
  public OptionalLong bitsAt(long offset, int size) {
    if (!readOnly
        || !(symbol instanceof Symbol known)
        || !known.relocations().isEmpty()
        || offset < 0
        || offset + size > known.size()) {
      return OptionalLong.empty();
    }
    byte[] data = known.data();
    long bits = 0;
    for (long at = offset + size - 1; at >= offset; at--) {
      bits = bits << Byte.SIZE | (at < data.length ? data[(int) at] & 0xff : 0);
    }
    return OptionalLong.of(bits);
  }

  @Override
  public final String toString() {
    return symbol.name();
  }
}
