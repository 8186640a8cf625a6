package jgo.compile.backend.frame;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.ParallelTransfer;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.Op;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each slot's contents are still needed: from a store of a spilled value, or the start
 * of a variable's life, to the last instruction that can reach from there and mentions the slot.
 *
 * <p>Each instruction has two positions: it reads at an even one and writes at the next.
 */
final class SlotLifetimes {
  private static final int SEARCH_BUDGET = 1 << 20;

  /** The calls, and the positions at which their stack maps apply, in ascending order. */
  final List<MachineInstruction> calls = new ArrayList<>();

  final IntArrayList callPositions = new IntArrayList();

  /** The transfers from slot to slot. */
  final List<Transfer> copies = new ArrayList<>();

  private final MachineFunction function;
  private final int[] blockStarts;

  /** For each slot, pairs of a block and a position in it. */
  private final List<@Nullable IntArrayList> mentions = new ArrayList<>();

  private final @Nullable Ranges[] ranges;

  /** By block: the last slot found live at its start, live at its end, and written in it. */
  private final FrameSlot[] liveAtStart;

  private final FrameSlot[] liveAtEnd;
  private final FrameSlot[] writtenIn;
  private final int[] lastWrites;
  private int currentBlock;
  private int position;

  SlotLifetimes(MachineFunction function) {
    this.function = function;
    int blocks = function.blocks.size();
    blockStarts = new int[blocks + 1];
    liveAtStart = new FrameSlot[blocks];
    liveAtEnd = new FrameSlot[blocks];
    writtenIn = new FrameSlot[blocks];
    lastWrites = new int[blocks];
    for (MachineBlock block : function.blocks) {
      currentBlock = block.id;
      for (MachineInstruction instruction : block.instructions) {
        survey(instruction);
        position += 2;
      }
      blockStarts[block.id + 1] = position;
    }
    ranges = new Ranges[function.slots.size()];
    for (FrameSlot slot : function.slots) {
      if (slot.id < mentions.size() && mentions.get(slot.id) instanceof IntArrayList list) {
        ranges[slot.id] = slot.isPinned ? everywhere() : trace(slot, list);
      }
    }
  }

  /**
   * Returns where an exposed slot may be in use: wherever it is live, and all that can follow. Null
   * means anywhere, which is the answer in a function too large for the search.
   */
  @Nullable Ranges reach(FrameSlot slot) {
    if ((long) function.blocks.size() * function.slots.size() > SEARCH_BUDGET) {
      return null;
    }
    IntArrayList list = mentions.get(slot.id);
    LongArrayList pieces = new LongArrayList();
    IntArrayList work = new IntArrayList();
    for (int i = 0; i < ranges[slot.id].count(); i++) {
      pieces.add(piece(ranges[slot.id].start(i), ranges[slot.id].end(i)));
    }
    for (int i = 0; i < list.size(); i += 2) {
      pieces.add(piece(list.getInt(i + 1), blockStarts[list.getInt(i) + 1]));
      work.add(list.getInt(i));
    }
    BitSet reached = new BitSet();
    // Any panic may lead to the exit after a recovery, which reads results through their addresses.
    if (function.procedure.entry().terminator().op() == Op.RECOVERY_FORK) {
      int exit = function.blocks.getFirst().successors[1].to.id;
      pieces.add(piece(blockStarts[exit], blockStarts[exit + 1]));
      work.add(exit);
    }
    while (!work.isEmpty()) {
      for (Edge edge : function.blocks.get(work.popInt()).successors) {
        if (!reached.get(edge.to.id)) {
          reached.set(edge.to.id);
          work.add(edge.to.id);
          pieces.add(piece(blockStarts[edge.to.id], blockStarts[edge.to.id + 1]));
        }
      }
    }
    return merge(pieces);
  }

  /** Returns where a slot is live, or null if the code never mentions it. */
  @Nullable Ranges of(FrameSlot slot) {
    return ranges[slot.id];
  }

  private void survey(MachineInstruction instruction) {
    if (instruction instanceof Transfer transfer) {
      read(transfer);
      write(transfer);
    } else if (instruction instanceof ParallelTransfer parallel) {
      parallel.transfers.forEach(this::read);
      parallel.transfers.forEach(this::write);
    } else if (instruction.kind == MachineInstruction.Kind.CALL) {
      calls.add(instruction);
      callPositions.add(position + 1);
    }
    boolean begins = instruction.kind == MachineInstruction.Kind.SLOT_BEGIN;
    for (Argument argument : instruction.arguments) {
      if (argument instanceof MemoryOperand memory && memory.base() instanceof FrameSlot slot) {
        mention(slot, begins ? position + 1 : position);
      }
    }
    for (Binding use : instruction.uses) {
      if (use.location == Binding.IN_SLOT) {
        mention(function.slotOf(use.value), position);
      }
      useAddress(use.value);
    }
    for (Binding definition : instruction.definitions) {
      if (definition.location == Binding.IN_SLOT) {
        mention(function.slotOf(definition.value), position + 1);
      }
    }
  }

  private void read(Transfer transfer) {
    if (transfer.source == Binding.IN_SLOT) {
      mention(function.slotOf(transfer.from), position);
    }
    if (transfer.from != transfer.to) {
      useAddress(transfer.from);
    }
  }

  private void write(Transfer transfer) {
    if (transfer.destination == Binding.IN_SLOT) {
      mention(function.slotOf(transfer.to), position + 1);
      if (transfer.source == Binding.IN_SLOT) {
        copies.add(transfer);
      }
    }
  }

  private void useAddress(Virtual value) {
    if (value.address != null && value.address.base() instanceof FrameSlot slot) {
      slot.isExposed = true;
      mention(slot, position);
    }
  }

  private void mention(FrameSlot slot, int at) {
    while (mentions.size() <= slot.id) {
      mentions.add(null);
    }
    if (mentions.get(slot.id) == null) {
      mentions.set(slot.id, new IntArrayList(8));
    }
    mentions.get(slot.id).add(currentBlock);
    mentions.get(slot.id).add(at);
  }

  private Ranges everywhere() {
    Ranges all = new Ranges();
    all.extend(0, position);
    return all;
  }

  private Ranges trace(FrameSlot slot, IntArrayList list) {
    LongArrayList pieces = new LongArrayList();
    IntArrayList work = new IntArrayList();
    for (int i = 0; i < list.size(); i += 2) {
      int block = list.getInt(i);
      int at = list.getInt(i + 1);
      if (at % 2 == 1) {
        writtenIn[block] = slot;
        lastWrites[block] = at;
      }
      pieces.add(liveUntil(at + 1, slot, block, work));
    }
    while (!work.isEmpty()) {
      for (Edge edge : function.blocks.get(work.popInt()).predecessors) {
        int block = edge.from.id;
        if (liveAtEnd[block] != slot) {
          liveAtEnd[block] = slot;
          pieces.add(liveUntil(blockStarts[block + 1], slot, block, work));
        }
      }
    }
    return merge(pieces);
  }

  private static long piece(int start, int end) {
    return (long) start << Integer.SIZE | end;
  }

  private static Ranges merge(LongArrayList pieces) {
    Arrays.sort(pieces.elements(), 0, pieces.size());
    Ranges merged = new Ranges();
    for (int i = 0; i < pieces.size(); i++) {
      merged.extend((int) (pieces.getLong(i) >>> Integer.SIZE), (int) pieces.getLong(i));
    }
    return merged;
  }

  /** Returns a range that goes back to a write or to the start of the block. */
  private long liveUntil(int end, FrameSlot slot, int block, IntArrayList work) {
    int start = blockStarts[block];
    if (writtenIn[block] == slot) {
      start = lastWrites[block];
    } else if (liveAtStart[block] != slot) {
      liveAtStart[block] = slot;
      work.add(block);
    }
    return piece(start, end);
  }

  /** Returns the ids of the blocks in which some slot below the arguments is in use. */
  BitSet blocksWithLocals() {
    BitSet positions = new BitSet();
    for (FrameSlot slot : function.slots) {
      Ranges live = slot.isArgument ? null : ranges[slot.id];
      for (int i = 0; live != null && i < live.count(); i++) {
        positions.set(live.start(i), live.end(i));
      }
    }
    BitSet blocks = new BitSet();
    for (int id = 0, next = positions.nextSetBit(0); next >= 0; id++) {
      if (next < blockStarts[id + 1]) {
        blocks.set(id);
        next = positions.nextSetBit(blockStarts[id + 1]);
      }
    }
    return blocks;
  }
}
