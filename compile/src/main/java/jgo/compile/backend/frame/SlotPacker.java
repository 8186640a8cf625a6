package jgo.compile.backend.frame;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.ssa.MemoryType;
import org.jspecify.annotations.Nullable;

/** Gives each local slot its offset. Slots that are never live together share their space. */
final class SlotPacker {
  /** How many cells a slot tries before it takes a new one, which keeps huge functions linear. */
  private static final int MOST_ATTEMPTS = 256;

  /** Pointers stay out of larger cells without any, which would lengthen every bitmap. */
  private static final int SMALL_CELL = 128;

  /** Space in the frame, and the slots that take turns in it. */
  private static final class Cell {
    final List<FrameSlot> slots = new ArrayList<>(2);
    final Ranges busy = new Ranges();
    long size;
    boolean hasPointers;
    boolean isShareable;

    /** The layout, if this is a stack object. A moving stack adjusts those even when dead. */
    @Nullable MemoryType object;

    /** Where pointers to its exposed slots may be about. Two reaches may meet, at a join. */
    @Nullable Ranges reach;

    boolean conflicts(Cell guest) {
      return busy.overlaps(guest.busy)
          || (reach != null && reach.overlaps(guest.busy))
          || (guest.reach != null && busy.overlaps(guest.reach));
    }

    boolean suits(Cell guest) {
      if (object == null || guest.object == null) {
        return object == guest.object && (hasPointers || !guest.hasPointers || size <= SMALL_CELL);
      }
      return size == guest.size && object.pointerWords().equals(guest.object.pointerWords());
    }

    void absorb(Cell other) {
      slots.addAll(other.slots);
      busy.addAll(other.busy);
      hasPointers |= other.hasPointers;
      if (other.reach != null) {
        reach = reach == null ? other.reach : reach.union(other.reach);
      }
      other.slots.clear();
    }
  }

  private final MachineFunction function;
  private final SlotLifetimes lifetimes;
  private final @Nullable Cell[] cells;

  SlotPacker(MachineFunction function, SlotLifetimes lifetimes) {
    this.function = function;
    this.lifetimes = lifetimes;
    this.cells = new Cell[function.slots.size()];
  }

  /** Returns the size of the locals. */
  long pack() {
    List<Cell> all = new ArrayList<>();
    for (FrameSlot slot : function.slots) {
      if (!slot.isArgument && lifetimes.of(slot) instanceof Ranges live) {
        cells[slot.id] = newCell(slot, live);
        all.add(cells[slot.id]);
      }
    }
    for (Transfer copy : lifetimes.copies) {
      coalesce(cells[copy.from.slot.id], cells[copy.to.slot.id]);
    }
    all.sort((first, second) -> Long.compare(second.size, first.size));
    share(all);
    // Pointers go to the top, where the bitmaps end. Small cells get the short offsets at each end.
    return assignOffsets(all, false, assignOffsets(all.reversed(), true, 0));
  }

  private Cell newCell(FrameSlot slot, Ranges live) {
    int word = function.wordSize();
    Cell cell = new Cell();
    cell.slots.add(slot);
    Ranges reach = slot.isExposed ? lifetimes.reach(slot) : null;
    cell.busy.addAll(live);
    cell.reach = reach;
    cell.object = slot.isExposed && slot.hasPointers ? slot.contents : null;
    cell.size = Math.max(word, slot.size + word - 1 & -word);
    cell.hasPointers = slot.hasPointers;
    cell.isShareable =
        (reach != null || !slot.isExposed) && !slot.isPinned && !function.sharesFrame;
    return cell;
  }

  private void coalesce(@Nullable Cell first, @Nullable Cell second) {
    if (first == null || second == null || first == second || !first.isShareable) {
      return;
    }
    Cell larger = first.slots.size() >= second.slots.size() ? first : second;
    Cell smaller = larger == first ? second : first;
    if (larger.size == smaller.size && !larger.busy.overlaps(smaller.busy)) {
      for (FrameSlot slot : smaller.slots) {
        cells[slot.id] = larger;
      }
      larger.absorb(smaller);
    }
  }

  private static void share(List<Cell> largestFirst) {
    List<Cell> hosts = new ArrayList<>();
    for (Cell cell : largestFirst) {
      if (!cell.isShareable || cell.slots.isEmpty()) {
        continue;
      }
      for (int i = Math.max(0, hosts.size() - MOST_ATTEMPTS); i < hosts.size(); i++) {
        Cell host = hosts.get(i);
        if (host.suits(cell) && !host.conflicts(cell)) {
          host.absorb(cell);
          break;
        }
      }
      if (!cell.slots.isEmpty()) {
        hosts.add(cell);
      }
    }
  }

  private static long assignOffsets(List<Cell> cells, boolean withPointers, long taken) {
    long size = taken;
    for (Cell cell : cells) {
      if (cell.hasPointers == withPointers && !cell.slots.isEmpty()) {
        size += cell.size;
        for (FrameSlot slot : cell.slots) {
          slot.offset = -size;
        }
      }
    }
    return size;
  }
}
