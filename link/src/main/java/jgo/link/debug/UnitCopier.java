package jgo.link.debug;

import java.util.function.IntToLongFunction;
import jgo.link.load.SymbolTable;
import jgo.objfile.dwarf.Dwarf;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolKind;

/** Copies one object's entries and lists into the sections, and applies their relocations. */
final class UnitCopier {
  private static final int VARINT_BITS = 7;

  private final InfoSections sections;
  private final SymbolTable symbols;
  private final IntToLongFunction addresses;
  private final CompilationUnit unit;
  private final ObjectFile file;

  /** Where each of the object's symbols is in its section, once that is known. None is at 0. */
  private final int[] offsets;

  /** The position in the unit of the function being copied, and the symbol of its entry. */
  private int function;

  private int entry = -1;

  UnitCopier(
      InfoSections sections,
      SymbolTable symbols,
      IntToLongFunction addresses,
      CompilationUnit unit) {
    this.sections = sections;
    this.symbols = symbols;
    this.addresses = addresses;
    this.unit = unit;
    this.file = unit.file;
    this.offsets = new int[file.symbolCount()];
  }

  /** Copies the location lists, which must come before the functions. */
  void copyLocations() {
    for (function = 0; function < unit.functions.size(); function++) {
      copy(unit.auxiliary(function, Auxiliary.DWARF_LOCATIONS), sections.locations);
    }
  }

  void copyFunctions() {
    for (function = 0; function < unit.functions.size(); function++) {
      copy(unit.auxiliary(function, Auxiliary.DWARF_RANGES), sections.ranges);

      entry = unit.auxiliary(function, Auxiliary.DWARF_INFO);
      copy(entry, sections.entries);
    }
  }

  /** Copies the entry of a variable, or those of the constants. */
  void copyData(int symbol) {
    copy(symbol, sections.entries);
  }

  private void copy(int symbol, ByteSink out) {
    if (symbol < 0) {
      return;
    }
    int base = unit.copy(symbol, out);
    offsets[symbol] = base;
    for (int r = file.firstRelocation(symbol), end = file.firstRelocation(symbol + 1);
        r < end;
        r++) {
      relocate(r, out, base + file.relocationOffset(r));
    }
  }

  private void relocate(int relocation, ByteSink out, int at) {
    int size = file.relocationSize(relocation);
    long addend = file.relocationAddend(relocation);
    switch (RelocationType.of(file.relocationCode(relocation))) {
      case DWARFSECREF -> {
        int target = file.symbolOf(file.relocationReference(relocation));
        int offset = offsetOf(target) + (int) addend;
        if (target == entry) {
          sections.shifted.add(at);
          sections.shifted.add(offset);
        }
        out.setInt(at, offset);
      }
      case DWTXTADDR_U1, DWTXTADDR_U2, DWTXTADDR_U3, DWTXTADDR_U4 ->
          out.setInteger(at, size, paddedVarint(function, size));
      case ADDR -> out.setInteger(at, size, addressOf(relocation) + addend);
      case ADDRCUOFF ->
          out.setInteger(at, size, addressOf(relocation) + addend - unit.addresses.getLong(0));
      case USETYPE -> {
        TypeTable types = sections.types.table;
        types.offset(types.of(symbols.target(unit.unit, relocation)));
      }
      case null, default -> throw file.corrupt();
    }
  }

  private long addressOf(int relocation) {
    return addresses.applyAsLong(symbols.target(unit.unit, relocation));
  }

  /** Lists are copied before the entry that names them, so anything new is in the first unit. */
  private int offsetOf(int symbol) {
    if (offsets[symbol] == 0 && !isList(symbol)) {
      String name = file.name(symbol);
      if (symbol < file.definitionCount()) {
        offsets[symbol] =
            sections.inlined.containsKey(name)
                ? sections.inlined.getInt(name)
                : copyInlined(symbol, name);
      } else {
        TypeTable types = sections.types.table;
        offsets[symbol] = types.offset(types.named(name.substring(Dwarf.ENTRY_PREFIX.length())));
      }
    }
    return offsets[symbol];
  }

  /** In version 4 a section of lists has no header, so its first list is at 0. */
  private boolean isList(int symbol) {
    SymbolKind kind = file.kind(symbol);
    return kind == SymbolKind.DWARF_LOCATION || kind == SymbolKind.DWARF_RANGE;
  }

  private int copyInlined(int symbol, String name) {
    // The types of its parameters go into the same unit, so they must be written first.
    for (int r = file.firstRelocation(symbol); r < file.firstRelocation(symbol + 1); r++) {
      if (file.relocationCode(r) == RelocationType.DWARFSECREF.code()) {
        offsetOf(file.symbolOf(file.relocationReference(r)));
      }
    }
    copy(symbol, sections.shared);
    sections.inlined.put(name, offsets[symbol]);
    return offsets[symbol];
  }

  private static long paddedVarint(int value, int size) {
    long bytes = 0;
    for (int i = 0; i < size; i++) {
      long more = i < size - 1 ? 0x80 : 0;
      bytes |= (value >> VARINT_BITS * i & 0x7f | more) << Byte.SIZE * i;
    }
    return bytes;
  }
}
