package jgo.compile.backend.allocate;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;

/** Gives every binding a location, and inserts the transfers that make that so. */
public final class RegisterAllocator {
  private RegisterAllocator() {}

  public static void allocate(MachineFunction function) {
    Liveness liveness = new Liveness(function);
    Preferences preferences = new Preferences(function);
    RegisterBank bank = new RegisterBank(function);
    Snapshot[] entries = new Snapshot[function.blocks.size()];
    Snapshot[] exits = new Snapshot[entries.length];
    BlockEntry entry = new BlockEntry(function, bank, liveness, preferences, exits);
    var allocator = new InstructionAllocator(function.registers, bank, preferences);
    for (MachineBlock block : function.order) {
      entry.enter(block);
      entries[block.id] = bank.snapshot();
      preferences.prepare(block);
      allocate(block, allocator, bank);
      exits[block.id] = bank.snapshot();
    }
    new EdgeResolver(function, liveness, entries, exits).resolve();
    new SpillPlacement(function).place(entries);
  }

  private static void allocate(
      MachineBlock block, InstructionAllocator allocator, RegisterBank bank) {
    List<MachineInstruction> code = new ArrayList<>(block.instructions.size() * 3 / 2 + 1);
    for (MachineInstruction instruction : block.instructions) {
      allocator.allocate(instruction);
      for (int i = 0; i < bank.transfers.size(); i++) {
        bank.transfers.get(i).takePosition(instruction);
        code.add(bank.transfers.get(i));
      }
      bank.transfers.clear();
      code.add(instruction);
      bank.now += Liveness.duration(instruction);
    }
    block.instructions = code;
  }
}
