package jgo.compile.backend.allocate;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.ParallelTransfer;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;

/**
 * Allocation stores a value wherever it leaves the registers. This replaces those stores by one at
 * the definition, unless they run less often together, as they do on cold paths and after loops.
 */
final class SpillPlacement {
  /** What the size of a store weighs, against running it once in each call. */
  private static final float SIZE_COST = 0.01f;

  /** Estimates are rough, and an early store is off the critical path. */
  private static final float EARLY_BONUS = 0.95f;

  private final MachineFunction function;
  private final float[] lateCosts;
  private final boolean[] early;

  SpillPlacement(MachineFunction function) {
    this.function = function;
    lateCosts = new float[function.virtuals.size()];
    early = new boolean[lateCosts.length];
  }

  void place(Snapshot[] entries) {
    boolean spills = false;
    for (MachineBlock block : function.blocks) {
      for (MachineInstruction instruction : block.instructions) {
        if (instruction instanceof Transfer transfer) {
          spills |= charge(transfer, block);
        } else if (instruction instanceof ParallelTransfer parallel) {
          for (Transfer transfer : parallel.transfers) {
            spills |= charge(transfer, block);
          }
        }
      }
    }
    if (!spills) {
      return;
    }
    // Definitions come before their stores in this order.
    for (MachineBlock block : function.blocks) {
      List<MachineInstruction> code = new ArrayList<>(block.instructions.size() + 2);
      for (Virtual phi : block.phis) {
        storeIfCheaper(phi, entries[block.id].locate(phi), block, code);
      }
      rewrite(block, code);
    }
  }

  private boolean charge(Transfer transfer, MachineBlock block) {
    if (transfer.isSpill()) {
      lateCosts[transfer.from.id] += block.frequency + SIZE_COST;
    }
    return transfer.isSpill();
  }

  private void rewrite(MachineBlock block, List<MachineInstruction> code) {
    for (MachineInstruction instruction : block.instructions) {
      if (instruction instanceof ParallelTransfer parallel) {
        parallel.transfers.removeIf(this::isSuperseded);
      } else if (instruction instanceof Transfer transfer && isSuperseded(transfer)) {
        continue;
      }
      code.add(instruction);
      for (Binding definition : instruction.definitions) {
        storeIfCheaper(definition.value, definition.location, block, code);
      }
    }
    block.instructions = code;
  }

  private boolean isSuperseded(Transfer transfer) {
    return transfer.isSpill() && early[transfer.from.id];
  }

  private void storeIfCheaper(
      Virtual value, int location, MachineBlock block, List<MachineInstruction> code) {
    if (location >= 0 && (block.frequency + SIZE_COST) * EARLY_BONUS <= lateCosts[value.id]) {
      early[value.id] = true;
      Transfer store = new Transfer(value, location, Binding.IN_SLOT);
      store.takePosition(code.isEmpty() ? block.instructions.getFirst() : code.getLast());
      code.add(store);
      FrameSlot slot = function.slotOf(value);
      slot.isFilledOnEntry = slot.isArgument;
    }
  }
}
