package jgo.compile.backend.frame;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jgo.arch.FunctionBody;
import jgo.arch.RuntimeLayout;
import jgo.compile.backend.abi.ArgumentLayout;
import jgo.compile.backend.abi.PointerMaps;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineFunction;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;

/** What the collector is told of a frame: its live pointers at each call, and its stack objects. */
public final class StackMaps {
  /** The live pointers. Bit 0 is the first word of the arguments, or the lowest mapped local. */
  private record Live(BitSet arguments, BitSet locals) {
    Live() {
      this(new BitSet(), new BitSet());
    }

    Live copy() {
      return new Live((BitSet) arguments.clone(), (BitSet) locals.clone());
    }
  }

  private final int wordSize;
  private final List<FrameSlot> slots = new ArrayList<>();
  private final List<Live> maps = new ArrayList<>();
  private final Object2IntOpenHashMap<Live> indexes = new Object2IntOpenHashMap<>();
  private int localWords;
  private int panicIndex = -1;

  StackMaps(MachineFunction function, SlotLifetimes lifetimes, ArgumentLayout arguments) {
    wordSize = function.wordSize();
    for (FrameSlot slot : function.slots) {
      if (slot.hasPointers && lifetimes.of(slot) != null) {
        slots.add(slot);
        localWords = Math.max(localWords, (int) (-slot.offset / wordSize));
      }
    }
    // The first map is for the moment when the stack grows, before there is a frame.
    index(new Live(ArgumentLayout.pointerWords(arguments.parameters, wordSize), new BitSet()));
    sweep(lifetimes);
  }

  /** Returns the index of the map for a failed check, after which only pinned slots are read. */
  public int panicIndex() {
    if (panicIndex < 0) {
      Live live = new Live();
      for (FrameSlot slot : slots) {
        if (slot.isPinned) {
          mark(live, slot, true);
        }
      }
      panicIndex = index(live);
    }
    return panicIndex;
  }

  /** Returns the words that a map marks, by offsets that count as a slot's does. */
  public List<Long> markedOffsets(int index) {
    List<Long> offsets = new ArrayList<>();
    Live live = maps.get(index);
    live.arguments.stream().forEach(word -> offsets.add((long) word * wordSize));
    live.locals.stream().forEach(word -> offsets.add((long) (word - localWords) * wordSize));
    return offsets;
  }

  /** Adds the maps and the stack objects to a function. */
  public void attach(FunctionBody body) {
    List<BitSet> arguments = new ArrayList<>();
    List<BitSet> locals = new ArrayList<>();
    int argumentWords = 0;
    for (Live live : maps) {
      arguments.add(live.arguments);
      locals.add(live.locals);
      argumentWords = Math.max(argumentWords, live.arguments.length());
    }
    body.funcData(RuntimeLayout.FUNCDATA_ARGUMENT_POINTERS, symbol(arguments, argumentWords));
    body.funcData(RuntimeLayout.FUNCDATA_LOCAL_POINTERS, symbol(locals, localWords));
    Map<Long, FrameSlot> objects = new TreeMap<>();
    for (FrameSlot slot : slots) {
      if (slot.isExposed) {
        objects.put(slot.offset, slot);
      }
      if (slot.holdsDefers) {
        // How far below the top of the locals the pending bits are, and then the func values.
        byte[] distances =
            new ByteSink().putVarint(-slot.offset).putVarint(-slot.offset - wordSize).toArray();
        body.funcData(
            RuntimeLayout.FUNCDATA_OPEN_DEFERS,
            Symbol.contentAddressed("gcdefers·.opendefer", distances, 1));
      }
    }
    if (!objects.isEmpty()) {
      body.funcData(RuntimeLayout.FUNCDATA_STACK_OBJECTS, describe(objects.values()));
    }
  }

  /** Walks the calls in order, changing the map where a slot's life ends or starts. */
  private void sweep(SlotLifetimes lifetimes) {
    LongArrayList events = new LongArrayList();
    for (int slot = 0; slot < slots.size(); slot++) {
      Ranges ranges = lifetimes.of(slots.get(slot));
      for (int i = 0; i < ranges.count(); i++) {
        events.add((2L * ranges.start(i) + 1) << Integer.SIZE | slot);
        events.add(2L * ranges.end(i) << Integer.SIZE | slot);
      }
    }
    Arrays.sort(events.elements(), 0, events.size());
    Live live = new Live();
    int next = 0;
    int index = -1;
    for (int call = 0; call < lifetimes.calls.size(); call++) {
      long limit = 2L * (lifetimes.callPositions.getInt(call) + 1) << Integer.SIZE;
      for (; next < events.size() && events.getLong(next) < limit; next++) {
        long event = events.getLong(next);
        mark(live, slots.get((int) event), (event >>> Integer.SIZE & 1) != 0);
        index = -1;
      }
      index = index < 0 ? index(live) : index;
      lifetimes.calls.get(call).stackMap = index;
    }
  }

  private void mark(Live live, FrameSlot slot, boolean isLive) {
    BitSet map = slot.isArgument ? live.arguments : live.locals;
    int first = (int) (slot.offset / wordSize) + (slot.isArgument ? 0 : localWords);
    if (slot.contents == null) {
      map.set(first, isLive);
      return;
    }
    BitSet words = slot.contents.pointerWords();
    for (int word = words.nextSetBit(0); word >= 0; word = words.nextSetBit(word + 1)) {
      map.set(first + word, isLive);
    }
  }

  private int index(Live live) {
    int index = indexes.getOrDefault(live, maps.size());
    if (index == maps.size()) {
      maps.add(live.copy());
      indexes.put(maps.getLast(), index);
    }
    return index;
  }

  private static Symbol symbol(List<BitSet> bitmaps, int words) {
    return Symbol.contentAddressed("gclocals·", PointerMaps.encode(bitmaps, words), Integer.BYTES);
  }

  /** A count, then for each object its offset, size, pointer bytes and the offset of its mask. */
  private Symbol describe(Collection<FrameSlot> objects) {
    ByteSink out = new ByteSink().putInt(objects.size()).align(wordSize);
    for (FrameSlot slot : objects) {
      int pointerBytes = slot.contents.pointerWords().length() * wordSize;
      out.putInt((int) slot.offset).putInt((int) slot.size).putInt(pointerBytes).putInt(0);
    }
    Symbol table = Symbol.contentAddressed("gcobjects·.stkobj", out.toArray(), wordSize);
    int end = wordSize;
    for (FrameSlot slot : objects) {
      end += 4 * Integer.BYTES;
      ByteSink bits = new ByteSink().put(slot.contents.pointerWords().toByteArray());
      Symbol mask =
          Symbol.contentAddressed("runtime.gcbits.", bits.align(wordSize).toArray(), wordSize);
      table.putOffset(end - Integer.BYTES, RelocationType.ADDROFF, mask);
    }
    return table;
  }
}
