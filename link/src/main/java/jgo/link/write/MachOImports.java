package jgo.link.write;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.arch.relocation.ImportCode;
import jgo.arch.relocation.LinkTarget.Outcome;
import jgo.link.layout.Section;
import jgo.link.load.DynamicImports.Import;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.macho.MachOSegment;

/**
 * What dyld does to a program: it rebases addresses, and binds words to imports. An imported symbol
 * is a stub that jumps through a bound slot. Both tables are programs for a small machine in dyld.
 */
final class MachOImports implements Loader {
  private static final int DONE = 0;
  private static final int REBASE_POINTERS = 0x11;
  private static final int REBASE_SET_PLACE = 0x20;
  private static final int REBASE_SKIP = 0x30;
  private static final int REBASE_FEW = 0x50;
  private static final int REBASE_MANY = 0x60;
  private static final int BIND_SET_LIBRARY = 0x20;
  private static final int BIND_ANY_LIBRARY = 0x3e;
  private static final int BIND_SET_NAME = 0x40;
  private static final int BIND_POINTERS = 0x51;
  private static final int BIND_SET_PLACE = 0x70;
  private static final int BIND = 0x90;

  /** The low bits of an operation may hold its operand. */
  private static final int LARGEST_OPERAND = 0xf;

  private record Slot(Import entry, int symbol) {}

  private record Binding(Import entry, long place) {}

  private final ImportCode code;
  private final Program program;
  private final Addresses addresses;
  private final Map<Integer, Slot> slots = new LinkedHashMap<>();
  private final List<Binding> variables = new ArrayList<>();
  private final LongArrayList rebased = new LongArrayList();

  /** Defines and lays out the stubs and their slots. */
  MachOImports(ImportCode code, Program program, Addresses addresses) {
    this.code = code;
    this.program = program;
    this.addresses = addresses;
    for (Import entry : program.imports().entries()) {
      SymbolName name = SymbolName.abi0(program.symbols().name(entry.symbol()));
      Symbol word = new Symbol(name.name() + "@slot", Abi.ABI0, SymbolKind.RODATA);
      SymbolName slot =
          program
              .layout()
              .append(Section.IMPORT_ADDRESSES, word.setSize(Long.BYTES).setAlignment(Long.BYTES));
      program.layout().append(Section.STUBS, code.stub(name, slot));
      slots.put(entry.symbol(), new Slot(entry, program.symbols().find(slot)));
    }
  }

  @Override
  public void rebase(long place, long value) {
    rebased.add(place);
  }

  @Override
  public Outcome reach(
      int imported, RelocationType type, byte[] image, int at, int size, long place) {
    Slot slot = slots.get(imported);
    if (type == RelocationType.ADDR) {
      variables.add(new Binding(slot.entry, place));
      return Outcome.APPLIED;
    }
    RelocationType load = code.loadInstead(type, image, at);
    return load == null
        ? Outcome.UNSUPPORTED
        : program.target().apply(load, image, at, size, place, addresses.address(slot.symbol));
  }

  ByteSink rebases(List<MachOSegment> segments) {
    rebased.sort(null);
    ByteSink out = new ByteSink().putByte(REBASE_POINTERS);
    long current = 0;
    for (int next = 0; next < rebased.size(); ) {
      long place = rebased.getLong(next);
      int segment = segmentOf(place, segments);
      if (segmentOf(current - 1, segments) == segment) {
        out.putByte(REBASE_SKIP).putVarint(place - current);
      } else {
        out.putByte(REBASE_SET_PLACE | segment).putVarint(place - segments.get(segment).address());
      }
      int count = 0;
      for (current = place;
          next < rebased.size()
              && rebased.getLong(next) == current
              && segmentOf(current, segments) == segment;
          current += Long.BYTES) {
        count++;
        next++;
      }
      if (count <= LARGEST_OPERAND) {
        out.putByte(REBASE_FEW | count);
      } else {
        out.putByte(REBASE_MANY).putVarint(count);
      }
    }
    return out.putByte(DONE);
  }

  ByteSink bindings(List<MachOSegment> segments) {
    List<Binding> all = new ArrayList<>(variables);
    slots
        .values()
        .forEach(slot -> all.add(new Binding(slot.entry, addresses.address(slot.symbol))));
    ByteSink out = new ByteSink().putByte(BIND_POINTERS);
    for (Binding binding : all) {
      int library = program.imports().libraries().indexOf(binding.entry.library());
      if (library < 0) {
        out.putByte(BIND_ANY_LIBRARY);
      } else {
        out.putByte(BIND_SET_LIBRARY).putVarint(library + 1);
      }
      int segment = segmentOf(binding.place, segments);
      out.putByte(BIND_SET_NAME).putText("_" + binding.entry.name());
      out.putByte(BIND_SET_PLACE | segment)
          .putVarint(binding.place - segments.get(segment).address())
          .putByte(BIND);
    }
    return out.putByte(DONE);
  }

  private static int segmentOf(long address, List<MachOSegment> segments) {
    int number = segments.size() - 1;
    while (number > 0 && segments.get(number).address() > address) {
      number--;
    }
    return number;
  }
}
