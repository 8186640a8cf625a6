package jgo.link.write;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import java.util.List;
import jgo.link.layout.Layout;
import jgo.link.layout.Section;
import jgo.link.load.DynamicImports.Import;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.tool.ToolException;

/**
 * The imports of a Windows program. Each imported symbol is a slot in which the loader puts the
 * address; those of one library lie together, followed by an empty one.
 */
final class PeImports {
  private static final int DESCRIPTOR_SIZE = 20;

  private final int word;
  private final ImmutableListMultimap<String, Import> byLibrary;

  /** For each slot, where its function's name is. */
  private final ByteSink lookups = new ByteSink();

  /** Lays out the slots. */
  PeImports(Program program) {
    word = program.target().pointerSize();
    byLibrary = Multimaps.index(program.imports().entries(), Import::library);
    for (String library : byLibrary.keySet()) {
      List<Import> entries = byLibrary.get(library);
      if (library.isEmpty()) {
        throw new ToolException(
            "dynamic import " + entries.getFirst().name() + " names no library");
      }
      for (Import entry : entries) {
        int room = entry == entries.getLast() ? 2 * word : word;
        program.layout().append(Section.IMPORT_ADDRESSES, entry.symbol(), word, room);
      }
    }
  }

  /**
   * Returns the libraries' descriptors, their lookup tables and the names, to lie at an address.
   */
  ByteSink directory(int address, int slotsAddress) {
    int libraries = byLibrary.keySet().size();
    int lookupsAddress = address + (int) Layout.alignUp((libraries + 1L) * DESCRIPTOR_SIZE, word);
    int namesAddress = lookupsAddress + (byLibrary.size() + libraries) * word;
    ByteSink descriptors = new ByteSink();
    ByteSink names = new ByteSink();
    for (String library : byLibrary.keySet()) {
      descriptors.putInt(lookupsAddress + lookups.size()).putLong(0);
      descriptors.putInt(namesAddress + names.size()).putInt(slotsAddress + lookups.size());
      names.putText(library).align(2);
      for (Import entry : byLibrary.get(library)) {
        lookups.putInteger(word, namesAddress + names.size());
        names.putShort(0).putText(entry.name()).align(2); // no hint of its place among the exports
      }
      lookups.putZeros(word);
    }
    return descriptors.putZeros(DESCRIPTOR_SIZE).align(word).put(lookups).put(names);
  }

  /** Returns what the slots hold in the file, once the directory is made. */
  ByteSink initialSlots() {
    return lookups;
  }
}
