package jgo.compile.backend.allocate;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** What the registers hold at the point that allocation has reached, and the ways to change it. */
final class RegisterBank {
  private final RegisterFile file;
  private final @Nullable Virtual[] holders;
  private long occupied;

  /** For each value: its registers, whether it needs no store, and when it is next used. */
  private final long[] held;

  private final boolean[] saved;
  private final long[] nextUses;

  /** The time on the current block's clock. */
  long now;

  /** The transfers that must precede the current instruction. */
  final List<Transfer> transfers = new ArrayList<>();

  RegisterBank(MachineFunction function) {
    file = function.registers;
    holders = new Virtual[file.count()];
    held = new long[function.virtuals.size()];
    saved = new boolean[held.length];
    nextUses = new long[held.length];
  }

  long occupied() {
    return occupied;
  }

  @Nullable Virtual holder(int register) {
    return holders[register];
  }

  long registersOf(Virtual value) {
    return held[value.id];
  }

  void setNextUse(int id, long time) {
    nextUses[id] = time;
  }

  boolean isDead(Virtual value) {
    return nextUses[value.id] == Binding.NEVER;
  }

  /** Returns how far away the next use of a live value is. */
  long distance(Virtual value) {
    return nextUses[value.id] - now;
  }

  /** Tells whether a live value must leave the registers before it is used again. */
  boolean waitsForCall(Virtual value) {
    return distance(value) >= Liveness.CALL;
  }

  Snapshot snapshot() {
    long savedSet = 0;
    for (long rest = occupied; rest != 0; rest &= rest - 1) {
      savedSet |= saved[holders[RegisterFile.first(rest)].id] ? Long.lowestOneBit(rest) : 0;
    }
    return new Snapshot(holders.clone(), occupied, savedSet);
  }

  /** Notes that a free register holds a value. */
  void assign(int register, Virtual value, boolean isSaved) {
    holders[register] = value;
    occupied |= 1L << register;
    held[value.id] |= 1L << register;
    saved[value.id] = isSaved || value.isConstant;
  }

  /** Forgets what some registers hold. */
  void release(long registers) {
    for (long rest = registers & occupied; rest != 0; rest &= rest - 1) {
      int register = RegisterFile.first(rest);
      held[holders[register].id] &= ~(1L << register);
      holders[register] = null;
    }
    occupied &= ~registers;
  }

  /** Makes sure that a value would survive the loss of its registers. */
  void save(Virtual value) {
    if (held[value.id] != 0 && !saved[value.id]) {
      transfers.add(new Transfer(value, RegisterFile.first(held[value.id]), Binding.IN_SLOT));
      saved[value.id] = true;
    }
  }

  /** Frees a register, storing its value if that would be lost. */
  void evict(int register) {
    Virtual value = holders[register];
    if (value != null && held[value.id] == 1L << register) {
      save(value);
    }
    release(1L << register);
  }

  /** Brings a value into a free register. */
  void load(Virtual value, int register) {
    boolean inRegister = held[value.id] != 0;
    int elsewhere = value.isConstant ? Binding.NOWHERE : Binding.IN_SLOT;
    int source = inRegister ? RegisterFile.first(held[value.id]) : elsewhere;
    transfers.add(new Transfer(value, source, register));
    assign(register, value, !inRegister || saved[value.id]);
  }

  /**
   * Frees one of the allowed registers and returns it.
   *
   * @param favoured those to try after the preferred one
   * @param avoided those to take only if no other is free
   */
  int take(long allowed, int preferred, long favoured, long avoided) {
    if (RegisterFile.has(allowed, preferred)
        && (holders[preferred] == null || isExpendable(holders[preferred]))) {
      evict(preferred);
      return preferred;
    }
    long free = allowed & ~occupied;
    if (free == 0) {
      int victim = victim(allowed);
      evict(victim);
      return victim;
    }
    free = (free & ~avoided) != 0 ? free & ~avoided : free;
    return RegisterFile.first((free & favoured) != 0 ? free & favoured : free);
  }

  /** Tells whether a value deserves one of some registers, even at the cost of its holder. */
  boolean deserves(Virtual value, long allowed) {
    allowed &= file.classOf(value);
    return allowed != 0
        && !waitsForCall(value)
        && ((allowed & ~occupied) != 0 || idleness(holders[victim(allowed)]) > idleness(value));
  }

  private boolean isExpendable(Virtual value) {
    return Long.bitCount(held[value.id]) > 1 || waitsForCall(value);
  }

  private int victim(long allowed) {
    int victim = RegisterFile.first(allowed);
    long longest = -1;
    for (long rest = allowed; rest != 0; rest &= rest - 1) {
      long idleness = idleness(holders[RegisterFile.first(rest)]);
      if (idleness > longest) {
        longest = idleness;
        victim = RegisterFile.first(rest);
      }
    }
    return victim;
  }

  /** Returns how little a value needs its register. One that costs no store needs it less. */
  private long idleness(Virtual value) {
    if (Long.bitCount(held[value.id]) > 1 || isDead(value)) {
      return Long.MAX_VALUE;
    }
    return distance(value) * (saved[value.id] ? 2 : 1);
  }
}
