package jgo.compile.backend.allocate;

import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Finds registers for the operands of one instruction at a time. */
final class InstructionAllocator {
  private final RegisterFile file;
  private final RegisterBank bank;
  private final Preferences preferences;

  /** The registers that the current instruction reads or has been promised. */
  private long locked;

  /** The registers that it overwrites whatever they hold. */
  private long destroyed;

  /** The registers that were loaded for it. */
  private long loaded;

  InstructionAllocator(RegisterFile file, RegisterBank bank, Preferences preferences) {
    this.file = file;
    this.bank = bank;
    this.preferences = preferences;
  }

  /** Leaves the transfers that must precede the instruction in the bank. */
  void allocate(MachineInstruction instruction) {
    boolean isCall = instruction.kind == MachineInstruction.Kind.CALL;
    Binding updated = null;
    locked = 0;
    loaded = 0;
    destroyed = instruction.clobbers;
    for (Binding definition : instruction.definitions) {
      updated = definition.tied != null ? definition : updated;
      destroyed |= definition.isFixed() && !isCall ? 1L << definition.constraint : 0;
    }
    if (isCall) {
      saveAcrossCall(instruction);
    } else if (updated != null && updated.alternative != null) {
      commute(updated);
    }
    placeFixedUses(instruction);
    placeOtherUses(instruction, updated);
    for (Binding use : instruction.uses) {
      bank.setNextUse(use.value.id, use.nextUse);
    }
    if (isCall) {
      bank.release(-1L);
    }
    for (long rest = destroyed & bank.occupied(); rest != 0; rest &= rest - 1) {
      vacate(RegisterFile.first(rest), locked | destroyed);
    }
    if (updated != null) {
      claim(updated);
    }
    placeDefinitions(instruction);
  }

  /** Stores what outlives a call, and keeps only its operands in registers. */
  private void saveAcrossCall(MachineInstruction call) {
    long operands = 0;
    for (Binding use : call.uses) {
      operands |= bank.registersOf(use.value);
      if (use.nextUse != Binding.NEVER) {
        bank.save(use.value);
      }
    }
    for (long rest = bank.occupied() & ~operands; rest != 0; rest &= rest - 1) {
      bank.evict(RegisterFile.first(rest));
    }
  }

  private void commute(Binding definition) {
    Binding tied = definition.tied;
    Binding other = definition.alternative;
    int preferred = preferences.preferred(definition.value);
    if (fitness(other, preferred) > fitness(tied, preferred)) {
      Virtual value = tied.value;
      long nextUse = tied.nextUse;
      tied.value = other.value;
      tied.nextUse = other.nextUse;
      other.value = value;
      other.nextUse = nextUse;
      definition.commuted = true;
    }
  }

  /** Ranks an operand as the one to overwrite. */
  private int fitness(Binding use, int preferred) {
    long registers = bank.registersOf(use.value);
    if (registers == 0) {
      return 1;
    } else if (use.nextUse != Binding.NEVER) {
      return 0;
    }
    return RegisterFile.has(registers, preferred) ? 3 : 2;
  }

  /** Fills first the registers that nothing needs, and breaks a cycle only when stuck. */
  private void placeFixedUses(MachineInstruction instruction) {
    long targets = 0;
    for (Binding use : instruction.uses) {
      targets |= use.isFixed() ? 1L << use.constraint : 0;
    }
    while (locked != targets) {
      long before = locked;
      for (Binding use : instruction.uses) {
        if (use.isFixed() && !RegisterFile.has(locked, use.constraint)) {
          tryToPlace(use);
        }
      }
      if (locked == before) {
        vacate(RegisterFile.first(targets & ~locked), targets | destroyed);
      }
    }
  }

  private void tryToPlace(Binding use) {
    int register = use.constraint;
    Virtual holder = bank.holder(register);
    if (holder != use.value) {
      if (holder != null && bank.registersOf(holder) == 1L << register) {
        return;
      }
      bank.release(1L << register);
      bank.load(use.value, register);
    }
    use.location = register;
    locked |= 1L << register;
  }

  private void placeOtherUses(MachineInstruction instruction, @Nullable Binding updated) {
    long allowed = ~instruction.clobbers;
    boolean complete = true;
    for (Binding use : instruction.uses) {
      complete &= use.isFixed() || findInRegister(use, allowed);
    }
    for (int i = 0; !complete && i < instruction.uses.length; i++) {
      Binding use = instruction.uses[i];
      if (use.location >= 0 || findInRegister(use, allowed)) {
        continue;
      }
      Virtual value = use.value;
      long candidates = file.classOf(value) & allowed & ~locked;
      if (staysOutside(use, candidates)) {
        use.location = value.isConstant ? Binding.NOWHERE : Binding.IN_SLOT;
        continue;
      }
      Virtual heir = updated != null && use == updated.tied ? updated.value : value;
      long avoided = destroyed | preferences.avoided(heir);
      use.location = bank.take(candidates, preferences.preferred(heir), 0, avoided);
      bank.load(value, use.location);
      locked |= 1L << use.location;
      loaded |= 1L << use.location;
    }
  }

  private boolean findInRegister(Binding use, long allowed) {
    long registers = bank.registersOf(use.value) & allowed;
    if (registers != 0) {
      use.location = RegisterFile.first(registers);
      locked |= 1L << use.location;
    }
    return registers != 0;
  }

  /** A slot will do if a register is not free, or would not serve another use soon. */
  private boolean staysOutside(Binding use, long candidates) {
    if (bank.registersOf(use.value) != 0 || use.constraint == Binding.REGISTER) {
      return false;
    }
    return use.constraint == Binding.ANYWHERE
        || (!use.value.isConstant
            && (use.nextUse >= bank.now + Liveness.LOOP_EXIT
                || (candidates & ~bank.occupied()) == 0));
  }

  /** Frees a register. A value that is still needed moves to another, or to its slot. */
  private void vacate(int register, long forbidden) {
    Virtual value = bank.holder(register);
    if (value == null || bank.isDead(value)) {
      bank.release(1L << register);
      return;
    }
    if (bank.registersOf(value) == 1L << register
        && !value.isConstant
        && bank.deserves(value, ~forbidden)) {
      long allowed = file.classOf(value) & ~forbidden;
      bank.load(value, bank.take(allowed, preferences.preferred(value), 0, 0));
    }
    bank.evict(register);
  }

  /** Gives a two-address result a register that holds its operand and that nothing else needs. */
  private void claim(Binding definition) {
    Binding use = definition.tied;
    Virtual value = use.value;
    int register = use.location;
    int preferred = preferences.preferred(definition.value);
    long others = ~(locked | destroyed);
    if (register == preferred) {
      vacate(register, locked | destroyed);
    } else if (bank.isDead(value)) {
      bank.release(1L << register);
    } else if (bank.registersOf(value) == 1L << register
        && !RegisterFile.has(loaded, register)
        && bank.deserves(value, others)) {
      long avoided = preferences.avoided(definition.value);
      use.location = bank.take(file.classOf(value) & others, preferred, 0, avoided);
      bank.transfers.add(new Transfer(value, register, use.location));
    } else {
      bank.evict(register);
    }
    definition.location = use.location;
    locked |= 1L << use.location;
  }

  private void placeDefinitions(MachineInstruction instruction) {
    long written = destroyed;
    for (Binding definition : instruction.definitions) {
      if (definition.constraint == Binding.EARLY) {
        place(definition, locked | destroyed, 0);
        locked |= 1L << definition.location;
      }
      written |= definition.location >= 0 ? 1L << definition.location : 0;
    }
    instruction.occupied = bank.occupied() | locked;
    for (Binding use : instruction.uses) {
      if (use.nextUse == Binding.NEVER) {
        bank.release(bank.registersOf(use.value));
      }
    }
    for (Binding definition : instruction.definitions) {
      if (definition.constraint == Binding.REGISTER) {
        place(definition, written, locked);
        written |= 1L << definition.location;
      } else if (definition.constraint >= Binding.IN_SLOT) {
        definition.location = definition.constraint;
      }
      bank.setNextUse(definition.value.id, definition.nextUse);
      if (definition.location >= 0 && definition.nextUse != Binding.NEVER) {
        bank.assign(definition.location, definition.value, false);
        preferences.noteDefinition(definition.value, definition.location);
      }
    }
  }

  private void place(Binding definition, long forbidden, long favoured) {
    Virtual value = definition.value;
    definition.location =
        bank.take(
            file.classOf(value) & ~forbidden,
            preferences.preferred(value),
            favoured,
            preferences.avoided(value));
  }
}
