package jgo.objfile.dwarf;

import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;

/** One symbol's worth of a debugging section, under construction. */
final class Fragment {
  /** The linker fills in a function's number as a varint of this many bytes. */
  private static final int INDEX_SIZE = 3;

  private static final int BASE_BY_INDEX = 1;
  private static final int OFFSET_PAIR = 4;

  final ByteSink out = new ByteSink();
  private final Dwarf dwarf;
  private final Symbol symbol;

  Fragment(Dwarf dwarf, String name, SymbolKind kind) {
    this.dwarf = dwarf;
    this.symbol = new Symbol(name, Abi.ABI0, kind);
  }

  boolean isEmpty() {
    return out.size() == 0;
  }

  void address(SymbolRef target, long addend) {
    relocated(dwarf.wordSize(), RelocationType.ADDR, target, addend);
  }

  void functionIndex(Symbol function) {
    relocated(INDEX_SIZE, RelocationType.DWTXTADDR_U3, function, 0);
  }

  /** Refers to the entry that the linker makes of a type's descriptor. */
  void type(SymbolRef descriptor) {
    String name = descriptor.name().substring(Dwarf.TYPE_PREFIX.length());
    reference(SymbolName.abi0(Dwarf.ENTRY_PREFIX.concat(name)), 0);
  }

  void reference(SymbolRef target, int offset) {
    relocated(Integer.BYTES, RelocationType.DWARFSECREF, target, offset);
  }

  /** Starts a list of ranges or of locations in a function, and has another fragment name it. */
  void openList(Symbol function, Fragment user) {
    user.reference(symbol, out.size());
    if (dwarf.isCompact()) {
      out.putByte(BASE_BY_INDEX);
      functionIndex(function);
    } else {
      out.putInteger(dwarf.wordSize(), -1);
      address(function, 0);
    }
  }

  void range(int start, int end) {
    if (dwarf.isCompact()) {
      out.putByte(OFFSET_PAIR).putVarint(start).putVarint(end);
    } else {
      out.putInteger(dwarf.wordSize(), start).putInteger(dwarf.wordSize(), end);
    }
  }

  void closeList() {
    out.putZeros(dwarf.isCompact() ? 1 : 2 * dwarf.wordSize());
  }

  Symbol finish() {
    return symbol.setData(out.toArray());
  }

  private void relocated(int size, RelocationType type, SymbolRef target, long addend) {
    symbol.relocations().add(new Relocation(out.size(), size, type, target, addend));
    out.putZeros(size);
  }
}
