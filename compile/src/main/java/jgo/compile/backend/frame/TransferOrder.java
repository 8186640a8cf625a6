package jgo.compile.backend.frame;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.ParallelTransfer;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;

/** Replaces each parallel transfer by a sequence, once it is known which slots share a place. */
public final class TransferOrder {
  private static final long NO_PLACE = Long.MAX_VALUE;

  private final RegisterFile file;
  private final List<MachineInstruction> code;

  /** By place: how many waiting transfers read it, and the waiting one that writes it. */
  private final Long2IntOpenHashMap readers = new Long2IntOpenHashMap(8);

  private final Long2ObjectOpenHashMap<Transfer> writers = new Long2ObjectOpenHashMap<>(8);
  private long spare;

  private TransferOrder(RegisterFile file, List<MachineInstruction> code) {
    this.file = file;
    this.code = code;
  }

  public static void settle(MachineFunction function) {
    for (MachineBlock block : function.blocks) {
      List<MachineInstruction> code = block.instructions;
      if (code.size() >= 2 && code.get(code.size() - 2) instanceof ParallelTransfer parallel) {
        MachineInstruction jump = code.removeLast();
        code.removeLast();
        new TransferOrder(function.registers, code).order(parallel);
        code.add(jump);
      }
    }
  }

  private void order(ParallelTransfer parallel) {
    spare = (file.integers | file.floats) & ~parallel.occupied;
    List<Transfer> waiting = new ArrayList<>();
    for (Transfer transfer : parallel.transfers) {
      if (source(transfer) != destination(transfer)) {
        transfer.takePosition(parallel);
        transfer.source = transfer.shortcut >= 0 ? transfer.shortcut : transfer.source;
        spare &= transfer.source >= 0 ? ~(1L << transfer.source) : -1L;
        readers.addTo(source(transfer), 1);
        writers.put(destination(transfer), transfer);
        waiting.add(transfer);
      }
    }
    for (Transfer transfer : waiting) {
      unwind(destination(transfer));
    }
    for (Transfer transfer : waiting) {
      if (writers.containsKey(destination(transfer))) {
        breakCycle(transfer);
      }
    }
  }

  /** Writes a place if nothing still reads it, then the place that this frees, and so on. */
  private void unwind(long start) {
    long place = start;
    while (readers.get(place) == 0 && writers.remove(place) instanceof Transfer transfer) {
      transfer.spare = spare;
      code.add(transfer);
      place = source(transfer);
      readers.addTo(place, -1);
    }
  }

  private void breakCycle(Transfer transfer) {
    long candidates = spare & file.classOf(transfer.from);
    int scratch = transfer.from.type.isFloat() ? file.floatScratch : file.scratch;
    int parking = candidates == 0 ? scratch : RegisterFile.first(candidates);
    Transfer park = new Transfer(transfer.from, transfer.source, parking);
    park.takePosition(transfer);
    code.add(park);
    long freed = source(transfer);
    readers.addTo(freed, -1);
    transfer.source = parking;
    readers.addTo(parking, 1);
    long before = spare;
    spare &= ~(1L << parking);
    unwind(freed);
    spare = before;
  }

  private static long source(Transfer transfer) {
    return place(transfer.from, transfer.source);
  }

  private static long destination(Transfer transfer) {
    return place(transfer.to, transfer.destination);
  }

  /** Numbers registers from zero, arguments after them, and locals below zero. */
  private static long place(Virtual value, int location) {
    if (location != Binding.IN_SLOT) {
      return location == Binding.NOWHERE ? NO_PLACE : location;
    }
    return value.slot.offset + (value.slot.isArgument ? Long.SIZE : 0);
  }
}
