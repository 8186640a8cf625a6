package jgo.link.debug;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jgo.link.load.SymbolTable;
import jgo.objfile.dwarf.Abbreviation;
import jgo.objfile.dwarf.Dwarf;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.SymbolName;

/**
 * Gives each type one entry. Types refer to each other in cycles, so a reference is written as a
 * blank and filled in once all that it leads to has been written.
 */
final class TypeTable {
  /** A type that has been asked for. */
  static final class Entry {
    final String name;

    /** The type's descriptor, or 0 if it exists only for debuggers. */
    final int descriptor;

    private final Consumer<Entry> writer;
    private int offset;

    private Entry(String name, int descriptor, Consumer<Entry> writer) {
      this.name = name;
      this.descriptor = descriptor;
      this.writer = writer;
    }
  }

  private final SymbolTable symbols;
  private final ByteSink out;
  private final Consumer<Entry> describer;
  private final Map<String, Entry> byName = new HashMap<>();
  private final Int2ObjectOpenHashMap<Entry> byDescriptor = new Int2ObjectOpenHashMap<>();
  private final Deque<Entry> unwritten = new ArrayDeque<>();
  private final IntArrayList blanks = new IntArrayList();
  private final List<Entry> blankTargets = new ArrayList<>();

  /** Takes the start of the section, and what writes the entry of a type with a descriptor. */
  TypeTable(SymbolTable symbols, ByteSink out, Consumer<Entry> describer) {
    this.symbols = symbols;
    this.out = out;
    this.describer = describer;
  }

  Entry of(int descriptor) {
    Entry entry = byDescriptor.get(descriptor);
    if (entry == null) {
      entry =
          symbols.isDefined(descriptor)
              ? add(
                  symbols.name(descriptor).substring(Dwarf.TYPE_PREFIX.length()),
                  descriptor,
                  describer)
              : unspecified();
      byDescriptor.put(descriptor, entry);
    }
    return entry;
  }

  /** Returns the type with a name, which is left unspecified if it has no descriptor. */
  Entry named(String name) {
    Entry entry = byName.get(name);
    return entry != null ? entry : of(descriptorOf(name));
  }

  /** Returns the type with a name, which the writer makes up if it has no descriptor. */
  Entry named(String name, Consumer<Entry> writer) {
    Entry entry = byName.get(name);
    if (entry != null) {
      return entry;
    }
    int descriptor = descriptorOf(name);
    return descriptor != 0 ? of(descriptor) : add(name, 0, writer);
  }

  int descriptorOf(String name) {
    return symbols.find(SymbolName.abi0(Dwarf.TYPE_PREFIX.concat(name)));
  }

  /** Writes a reference to a type. Only the writer of an entry may call it. */
  void refer(Entry target) {
    blanks.add(out.size());
    blankTargets.add(target);
    out.putInt(0);
  }

  /** Returns where a type's entry is, having written all that were asked for. */
  int offset(Entry entry) {
    while (unwritten.poll() instanceof Entry next) {
      next.offset = out.size();
      next.writer.accept(next);
    }
    while (!blanks.isEmpty()) {
      out.setInt(blanks.popInt(), blankTargets.removeLast().offset);
    }
    return entry.offset;
  }

  private Entry unspecified() {
    return named(
        "<unspecified>", entry -> Abbreviation.UNSPECIFIED_TYPE.open(out).putText(entry.name));
  }

  private Entry add(String name, int descriptor, Consumer<Entry> writer) {
    Entry entry = new Entry(name, descriptor, writer);
    byName.put(name, entry);
    unwritten.add(entry);
    return entry;
  }
}
