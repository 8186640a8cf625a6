package jgo.link.debug;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.function.IntToLongFunction;
import jgo.link.load.SymbolTable;
import jgo.objfile.dwarf.Abbreviation;
import jgo.objfile.dwarf.Dwarf;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.tool.GoRelease;

/**
 * The entries, and the lists and addresses that they refer to.
 *
 * <p>The first unit is the linker's own, with every type and every inlined function. So all that
 * the objects' entries refer to across units has its final offset as soon as it is written.
 */
final class InfoSections {
  private static final int COMPILE_UNIT = 1;
  private static final int LANGUAGE_GO = 0x16;
  private static final int START_AND_LENGTH = 7;

  /** Delve takes the release, and the flags after a semicolon, from a producer in gc's words. */
  private static final String PRODUCER = "Go cmd/compile " + GoRelease.VERSION;

  /** The first unit. */
  final ByteSink shared = new ByteSink(1 << 16);

  /** The other units. */
  final ByteSink entries = new ByteSink(1 << 16);

  final ByteSink ranges = new ByteSink(1 << 16);
  final ByteSink locations = new ByteSink(1 << 16);
  final ByteSink addresses = new ByteSink();
  final TypeEntries types;

  /** The offsets in the other units of references into those, which the first unit will shift. */
  final IntArrayList shifted = new IntArrayList();

  /** Where the inlined functions are in the first unit, by their symbols' names. */
  final Object2IntOpenHashMap<String> inlined = new Object2IntOpenHashMap<>();

  private final Dwarf dwarf;

  InfoSections(Dwarf dwarf, SymbolTable symbols, IntToLongFunction descriptorOffsets) {
    this.dwarf = dwarf;
    this.types = new TypeEntries(symbols, shared, dwarf.wordSize(), descriptorOffsets);
    openUnit(shared, Abbreviation.UNIT_WITHOUT_CODE, "go:types");
    shared.putText(".").putText(PRODUCER).putText("");
    if (dwarf.isCompact()) {
      openTable(addresses);
      openTable(ranges).putInt(0);
      openTable(locations).putInt(0);
    }
  }

  /** Starts an object's unit, and returns what {@link #closeUnit} needs. */
  int openUnit(CompilationUnit unit, int lineOffset, String flags, String packageName) {
    int start = entries.size();
    boolean hasCode = !unit.functions.isEmpty();
    openUnit(
        entries,
        hasCode ? Abbreviation.UNIT : Abbreviation.UNIT_WITHOUT_CODE,
        unit.unit.packagePath());
    if (hasCode) {
      entries.putInt(lineOffset).putInteger(dwarf.wordSize(), unit.addresses.getLong(0));
      entries.putInt(ranges.size());
      listStretches(unit.stretches);
    }
    entries.putText(".").putText(flags.isEmpty() ? PRODUCER : PRODUCER + "; " + flags);
    entries.putText(packageName);
    if (hasCode && dwarf.isCompact()) {
      entries.putInt(addresses.size());
      unit.addresses.forEach((long address) -> addresses.putInteger(dwarf.wordSize(), address));
    }
    return start;
  }

  void closeUnit(int start) {
    entries.putByte(Abbreviation.END_OF_CHILDREN).setLengthAt(start);
  }

  ByteSink finishLocations() {
    if (dwarf.isCompact()) {
      locations.setLengthAt(0);
    }
    return locations;
  }

  /** Completes the other lists, and returns the whole section of entries. */
  ByteSink finish() {
    shared.putByte(Abbreviation.END_OF_CHILDREN).setLengthAt(0);
    for (int i = 0; i < shifted.size(); i += 2) {
      entries.setInt(shifted.getInt(i), shared.size() + shifted.getInt(i + 1));
    }
    if (dwarf.isCompact()) {
      List.of(addresses, ranges).forEach(table -> table.setLengthAt(0));
    }
    return shared.put(entries);
  }

  private void openUnit(ByteSink out, Abbreviation shape, String name) {
    out.putInt(0).putShort(dwarf.version());
    if (dwarf.isCompact()) {
      out.putByte(COMPILE_UNIT).putByte(dwarf.wordSize()).putInt(0);
    } else {
      out.putInt(0).putByte(dwarf.wordSize());
    }
    shape.open(out).putText(name).putByte(LANGUAGE_GO);
  }

  private ByteSink openTable(ByteSink table) {
    return table.putInt(0).putShort(dwarf.version()).putByte(dwarf.wordSize()).putByte(0);
  }

  private void listStretches(LongArrayList bounds) {
    int word = dwarf.wordSize();
    long base = bounds.getLong(0);
    for (int i = 0; i < bounds.size(); i += 2) {
      long start = bounds.getLong(i);
      long end = bounds.getLong(i + 1);
      if (dwarf.isCompact()) {
        ranges.putByte(START_AND_LENGTH).putInteger(word, start).putVarint(end - start);
      } else {
        ranges.putInteger(word, start - base).putInteger(word, end - base);
      }
    }
    ranges.putZeros(dwarf.isCompact() ? 1 : 2 * word);
  }
}
