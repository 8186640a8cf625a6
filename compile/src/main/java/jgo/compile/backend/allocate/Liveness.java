package jgo.compile.backend.allocate;

import java.util.Arrays;
import java.util.BitSet;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.Virtual;

/**
 * Finds the values that are live into each block, and how far away their next use is. It leaves the
 * time of the next use in every binding; a block's clock reads zero at its end.
 *
 * <p>A block's live phis count as live into it. A constant is live only near a use inside a loop,
 * where it may be worth a register.
 */
final class Liveness {
  /** What leaving a loop adds to a distance. */
  static final int LOOP_EXIT = 1 << 12;

  static final int COLD_EDGE = 1 << 15;
  static final int CALL = 1 << 18;
  private static final int FARTHEST = 1 << 24;
  private static final int[] NONE = {};

  private final MachineFunction function;
  private final int[][] values;
  private final int[][] distances;
  private final long[] startTimes;

  /** The most values at once in each block, of integer and of float class. */
  private final int[][] pressures;

  /** The working set: its members, and for each value its place among them and its next use. */
  private final int[] members;

  private final int[] places;
  private final long[] nextUses;
  private int size;
  private final int[] counts = new int[2];

  Liveness(MachineFunction function) {
    this.function = function;
    int blocks = function.blocks.size();
    values = new int[blocks][];
    distances = new int[blocks][];
    startTimes = new long[blocks];
    pressures = new int[2][blocks];
    members = new int[function.virtuals.size()];
    places = new int[members.length];
    nextUses = new long[members.length];
    Arrays.fill(values, NONE);
    Arrays.fill(distances, NONE);
    solve();
  }

  /** Returns the ids of the values that are live into a block. */
  int[] values(MachineBlock block) {
    return values[block.id];
  }

  int[] distances(MachineBlock block) {
    return distances[block.id];
  }

  long startTime(MachineBlock block) {
    return startTimes[block.id];
  }

  int pressure(MachineBlock block, int registerClass) {
    return pressures[registerClass][block.id];
  }

  static int classOf(Virtual value) {
    return value.type.isFloat() ? 1 : 0;
  }

  /** Returns how far an instruction advances the clock. */
  static int duration(MachineInstruction instruction) {
    return instruction.kind == MachineInstruction.Kind.CALL ? CALL : 1;
  }

  private void solve() {
    BitSet stale = new BitSet();
    stale.set(0, function.blocks.size());
    while (!stale.isEmpty()) {
      for (int id = stale.length() - 1; id >= 0; id = stale.previousSetBit(id - 1)) {
        stale.clear(id);
        MachineBlock block = function.blocks.get(id);
        if (update(block)) {
          for (Edge edge : block.predecessors) {
            stale.set(edge.from.id);
          }
        }
      }
    }
  }

  private boolean update(MachineBlock block) {
    size = 0;
    counts[0] = 0;
    counts[1] = 0;
    for (Edge edge : block.successors) {
      addLiveAcross(edge);
    }
    long time = 0;
    for (int i = block.instructions.size() - 1; i >= 0; i--) {
      MachineInstruction instruction = block.instructions.get(i);
      time -= duration(instruction);
      pressures[0][block.id] = Math.max(pressures[0][block.id], counts[0]);
      pressures[1][block.id] = Math.max(pressures[1][block.id], counts[1]);
      stepBack(instruction, time);
    }
    startTimes[block.id] = time;
    return record(block, time);
  }

  private void addLiveAcross(Edge edge) {
    int penalty = edge.to.isCold && !edge.from.isCold ? COLD_EDGE : 0;
    penalty += edge.leavesLoop() ? LOOP_EXIT : 0;
    int[] live = values[edge.to.id];
    for (int i = 0; i < live.length; i++) {
      Virtual value = function.virtuals.get(live[i]);
      if (value.phiOf == edge.to) {
        value = edge.arguments[value.phiIndex];
        if (value.isConstant) {
          continue;
        }
      }
      useAt(value, distances[edge.to.id][i] + penalty);
    }
  }

  private void stepBack(MachineInstruction instruction, long time) {
    for (Binding definition : instruction.definitions) {
      definition.nextUse = nextUse(definition.value);
      if (definition.nextUse != Binding.NEVER) {
        remove(definition.value);
      }
    }
    for (Binding use : instruction.uses) {
      use.nextUse = nextUse(use.value);
    }
    for (Binding use : instruction.uses) {
      if (!use.value.isConstant || use.constraint == Binding.REGISTER) {
        useAt(use.value, time);
      }
    }
  }

  /** Sets only grow and distances only shrink, so a count and a sum reveal any change. */
  private boolean record(MachineBlock block, long start) {
    int[] live = new int[size];
    int[] far = new int[size];
    int count = 0;
    long change = 0;
    for (int i = 0; i < size; i++) {
      int distance = (int) Math.min(nextUses[members[i]] - start, FARTHEST);
      if (!function.virtuals.get(members[i]).isConstant
          || (block.loop != null && distance < LOOP_EXIT)) {
        live[count] = members[i];
        far[count++] = distance;
        change += distance;
      }
    }
    for (int distance : distances[block.id]) {
      change -= distance;
    }
    boolean changed = change != 0 || count != values[block.id].length;
    values[block.id] = count == size ? live : Arrays.copyOf(live, count);
    distances[block.id] = count == size ? far : Arrays.copyOf(far, count);
    return changed;
  }

  private long nextUse(Virtual value) {
    int place = places[value.id];
    return place < size && members[place] == value.id ? nextUses[value.id] : Binding.NEVER;
  }

  private void useAt(Virtual value, long time) {
    long known = nextUse(value);
    if (known == Binding.NEVER) {
      places[value.id] = size;
      members[size++] = value.id;
      counts[classOf(value)] += value.isConstant ? 0 : 1;
    }
    nextUses[value.id] = Math.min(known, time);
  }

  private void remove(Virtual value) {
    int last = members[--size];
    members[places[value.id]] = last;
    places[last] = places[value.id];
    counts[classOf(value)]--;
  }
}
