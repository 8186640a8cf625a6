package jgo.compile.backend.allocate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.Loop;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Chooses what a block expects in the registers, and sets the bank accordingly. */
final class BlockEntry {
  private final MachineFunction function;
  private final RegisterFile file;
  private final RegisterBank bank;
  private final Liveness liveness;
  private final Preferences preferences;
  private final @Nullable Snapshot[] exits;

  /** For each value, the last block that it was found to be live into. */
  private final @Nullable MachineBlock[] liveInto;

  /** The most values at once in each loop, by register class. */
  private final int[][] pressures;

  /** The edges into the current block from those already allocated. */
  private final List<Edge> known = new ArrayList<>();

  BlockEntry(
      MachineFunction function,
      RegisterBank bank,
      Liveness liveness,
      Preferences preferences,
      @Nullable Snapshot[] exits) {
    this.function = function;
    this.file = function.registers;
    this.bank = bank;
    this.liveness = liveness;
    this.preferences = preferences;
    this.exits = exits;
    liveInto = new MachineBlock[function.virtuals.size()];
    pressures = new int[2][function.loops.size()];
    for (MachineBlock block : function.blocks) {
      for (Loop loop = block.loop; loop != null; loop = loop.parent) {
        for (int kind = 0; kind < 2 && block.isCold == loop.header.isCold; kind++) {
          pressures[kind][loop.id] =
              Math.max(pressures[kind][loop.id], liveness.pressure(block, kind));
        }
      }
    }
  }

  void enter(MachineBlock block) {
    bank.release(-1L);
    bank.now = liveness.startTime(block);
    int[] live = liveness.values(block);
    int[] distances = liveness.distances(block);
    for (int i = 0; i < live.length; i++) {
      liveInto[live[i]] = block;
      bank.setNextUse(live[i], bank.now + distances[i]);
    }
    Edge main = mainEdge(block);
    if (main != null && block.isLoopHeader()) {
      enterLoop(block, main, 0, file.integers);
      enterLoop(block, main, 1, file.floats);
    } else if (main != null) {
      keepAgreed(block, exits[main.from.id]);
      placePhis(block, main);
    }
  }

  /** Returns the most frequent known edge or, among equals, the one that brings most along. */
  private @Nullable Edge mainEdge(MachineBlock block) {
    known.clear();
    Edge main = null;
    float best = -1;
    for (Edge edge : block.predecessors) {
      if (exits[edge.from.id] instanceof Snapshot exit) {
        known.add(edge);
        float score = edge.frequency * (Long.SIZE + Long.bitCount(exit.occupied()));
        if (score > best) {
          best = score;
          main = edge;
        }
      }
    }
    return main;
  }

  private void keepAgreed(MachineBlock block, Snapshot main) {
    for (long rest = main.occupied(); rest != 0; rest &= rest - 1) {
      int register = RegisterFile.first(rest);
      Virtual value = main.holders()[register];
      if (liveInto[value.id] != block || value.phiOf == block) {
        continue;
      }
      if (block.predecessors.size() == 1) {
        bank.assign(register, value, RegisterFile.has(main.saved(), register));
      } else if (bank.registersOf(value) == 0) {
        keepIfWorthwhile(value, register);
      }
    }
  }

  private void keepIfWorthwhile(Virtual value, int register) {
    float with = 0;
    float without = 0;
    boolean saved = true;
    for (Edge edge : known) {
      Snapshot exit = exits[edge.from.id];
      int location = exit.locate(value);
      with += location >= 0 ? edge.frequency : 0;
      without += location >= 0 ? 0 : edge.frequency;
      saved &= location < 0 || RegisterFile.has(exit.saved(), location);
    }
    boolean soon = bank.distance(value) < Liveness.LOOP_EXIT;
    if (without == 0 || (soon ? 2 * with >= without : with > 8 * without)) {
      bank.assign(register, value, saved);
    }
  }

  /** First the phis that some edge need not move, then the others. */
  private void placePhis(MachineBlock block, Edge main) {
    for (Virtual phi : block.phis) {
      if (liveInto[phi.id] == block && !belongsInSlot(phi)) {
        int register = arrivalRegister(phi, main);
        if (register >= 0) {
          expect(phi, register, false);
        }
      }
    }
    for (Virtual phi : block.phis) {
      if (liveInto[phi.id] != block || bank.registersOf(phi) != 0 || belongsInSlot(phi)) {
        continue;
      }
      long allowed = file.classOf(phi);
      if ((allowed & ~bank.occupied()) != 0 || bank.deserves(phi, allowed)) {
        long free = allowed & ~bank.occupied();
        expect(phi, bank.take(free != 0 ? free : allowed, preferences.preferred(phi), 0, 0), false);
        // The edges store whatever had to make room.
        bank.transfers.clear();
      }
    }
  }

  private boolean belongsInSlot(Virtual phi) {
    if (bank.waitsForCall(phi)) {
      for (Edge edge : known) {
        if (exits[edge.from.id].locate(edge.arguments[phi.phiIndex]) == Binding.IN_SLOT) {
          return true;
        }
      }
    }
    return false;
  }

  private int arrivalRegister(Virtual phi, Edge main) {
    int preferred = preferences.preferred(phi);
    if (preferred >= 0 && bank.holder(preferred) == null) {
      for (Edge edge : known) {
        if (exits[edge.from.id].holders()[preferred] == edge.arguments[phi.phiIndex]) {
          return preferred;
        }
      }
    }
    int location = exits[main.from.id].locate(main.arguments[phi.phiIndex]);
    return location >= 0 && bank.holder(location) == null ? location : Preferences.NONE;
  }

  private void enterLoop(MachineBlock header, Edge main, int kind, long registers) {
    Snapshot before = exits[main.from.id];
    List<Virtual> chosen = chooseForLoop(header, before, kind, Long.bitCount(registers));
    long contested = preferences.contested(header.loop);
    // What a call in the loop would store in every round is stored before the loop instead.
    boolean hasCall = header.loop.hasCall;
    for (int pass = 0; pass < 3; pass++) {
      for (Virtual value : chosen) {
        boolean isPhi = value.phiOf == header;
        if (bank.registersOf(value) != 0 || (pass == 0 && isPhi)) {
          continue;
        }
        int register = before.locate(isPhi ? main.arguments[value.phiIndex] : value);
        long free = registers & ~bank.occupied();
        if (pass == 2) {
          int preferred = preferences.preferred(value);
          boolean usable = !RegisterFile.has(contested, preferred);
          register = bank.take(free, usable ? preferred : Preferences.NONE, 0, contested);
        } else if (!RegisterFile.has(free & ~contested, register)) {
          continue;
        }
        expect(value, register, !isPhi && (hasCall || before.isSaved(value)));
      }
    }
  }

  /**
   * A loop gets the values that it uses first, less as many as its busiest point would push out.
   * Registers that it never needs go to its constants, and then to values that only pass through.
   */
  private List<Virtual> chooseForLoop(MachineBlock header, Snapshot before, int kind, int room) {
    List<Virtual> used = new ArrayList<>();
    List<Virtual> constants = new ArrayList<>();
    List<Virtual> passing = new ArrayList<>();
    int spare = room - pressures[kind][header.loop.id];
    for (int id : liveness.values(header)) {
      Virtual value = function.virtuals.get(id);
      int horizon = value.phiOf == header ? Liveness.CALL : Liveness.LOOP_EXIT;
      if (Liveness.classOf(value) != kind) {
        continue;
      } else if (value.isConstant) {
        constants.add(value);
      } else if (bank.distance(value) < horizon) {
        used.add(value);
      } else {
        spare++;
        if (value.phiOf == header ? !header.loop.hasCall : before.locate(value) >= 0) {
          passing.add(value);
        }
      }
    }
    Comparator<Virtual> nearestFirst = Comparator.comparingLong(bank::distance);
    used.sort(nearestFirst);
    for (int i = used.size() - 1; i >= 0 && spare < 0; i--) {
      if (used.get(i).phiOf != header) {
        used.remove(i);
        spare++;
      }
    }
    if (!header.loop.hasCall && spare > 0) {
      constants.sort(nearestFirst);
      passing.sort(nearestFirst);
      constants.addAll(passing);
      used.addAll(constants.subList(0, Math.min(spare, constants.size())));
    }
    return used.subList(0, Math.min(room, used.size()));
  }

  private void expect(Virtual value, int register, boolean saved) {
    bank.assign(register, value, saved);
    preferences.settle(value, register);
  }
}
