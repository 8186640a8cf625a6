package jgo.compile.backend.allocate;

import java.util.Arrays;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.Loop;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Says which register would save a value a move later on, and which would cost it one. */
final class Preferences {
  static final int NONE = -1;
  private static final int LONGEST_CHAIN = 8;

  /** The register that a use demands. */
  private final byte[] demanded;

  /** The register that a phi has, or that its first argument was given. */
  private final byte[] settled;

  /** The phi or two-address result that each value turns into. */
  private final @Nullable Virtual[] heirs;

  /** For each loop, the registers that its instructions insist on. */
  private final long[] contested;

  private final long[] avoided;
  private final int[] lastUses;
  private final int[] nextDemands = new int[Long.SIZE];

  Preferences(MachineFunction function) {
    int count = function.virtuals.size();
    demanded = new byte[count];
    settled = new byte[count];
    heirs = new Virtual[count];
    avoided = new long[count];
    lastUses = new int[count];
    contested = new long[function.loops.size()];
    Arrays.fill(demanded, (byte) NONE);
    Arrays.fill(settled, (byte) NONE);
    // Later findings replace earlier ones, so the first use on a hot path decides.
    for (MachineBlock block : function.order.reversed()) {
      for (Edge edge : block.successors) {
        followEdge(edge);
      }
      for (int i = block.instructions.size() - 1; i >= 0; i--) {
        survey(block, block.instructions.get(i));
      }
    }
  }

  int preferred(Virtual value) {
    int demand = NONE;
    Virtual step = value;
    for (int i = 0; i < LONGEST_CHAIN && step != null; i++) {
      if (settled[step.id] != NONE) {
        return settled[step.id];
      }
      demand = demand == NONE ? demanded[step.id] : demand;
      step = heirs[step.id];
    }
    return demand;
  }

  /** Returns the registers that others will want while a value of the current block lives. */
  long avoided(Virtual value) {
    return avoided[value.id];
  }

  long contested(Loop loop) {
    return contested[loop.id];
  }

  /** Records the register in which a block expects a value. */
  void settle(Virtual value, int register) {
    settled[value.id] = (byte) register;
  }

  /** Lets the other arguments of the phi that a new value feeds follow it. */
  void noteDefinition(Virtual value, int register) {
    Virtual heir = heirs[value.id];
    if (heir != null && heir.phiOf != null && preferred(heir) == NONE) {
      settle(heir, register);
    }
  }

  /** Works out what to avoid for each value that a block defines. */
  void prepare(MachineBlock block) {
    long wanted = 0;
    for (int i = block.instructions.size() - 1; i >= 0; i--) {
      MachineInstruction instruction = block.instructions.get(i);
      long demands = instruction.kind == MachineInstruction.Kind.CALL ? 0 : insistsOn(instruction);
      for (Binding definition : instruction.definitions) {
        avoided[definition.value.id] = conflicts(block, definition, wanted);
        int preferred = preferred(definition.value);
        demands |= preferred == NONE ? 0 : 1L << preferred;
      }
      for (long rest = demands; rest != 0; rest &= rest - 1) {
        nextDemands[RegisterFile.first(rest)] = i;
      }
      wanted = instruction.kind == MachineInstruction.Kind.CALL ? 0 : wanted | demands;
      for (Binding use : instruction.uses) {
        if (use.nextUse == Binding.NEVER) {
          lastUses[use.value.id] = instruction.clobbers == 0 ? i : i + 1;
        }
      }
    }
  }

  private long conflicts(MachineBlock block, Binding definition, long wanted) {
    int lastUse = lastUses[definition.value.id];
    if (definition.nextUse == Binding.NEVER) {
      return 0;
    } else if (lastUse == 0) {
      return wanted | (block.loop == null ? 0 : contested(block.loop));
    }
    long conflicts = 0;
    for (long rest = wanted; rest != 0; rest &= rest - 1) {
      conflicts |= nextDemands[RegisterFile.first(rest)] < lastUse ? Long.lowestOneBit(rest) : 0;
    }
    return conflicts;
  }

  private void followEdge(Edge edge) {
    for (int i = 0; i < edge.arguments.length; i++) {
      Virtual argument = edge.arguments[i];
      if (!argument.isConstant && (heirs[argument.id] == null || !edge.leavesLoop())) {
        heirs[argument.id] = edge.to.phis[i];
      }
    }
  }

  private void survey(MachineBlock block, MachineInstruction instruction) {
    for (Binding use : instruction.uses) {
      if (use.isFixed()) {
        demanded[use.value.id] = (byte) use.constraint;
      }
    }
    for (Binding definition : instruction.definitions) {
      bequeath(definition.tied, definition.value);
      bequeath(definition.alternative, definition.value);
    }
    if (block.loop != null && instruction.kind != MachineInstruction.Kind.CALL) {
      long registers = insistsOn(instruction);
      for (Loop loop = block.loop; registers != 0 && loop != null; loop = loop.parent) {
        contested[loop.id] |= block.isCold == loop.header.isCold ? registers : 0;
      }
    }
  }

  private void bequeath(@Nullable Binding use, Virtual heir) {
    if (use != null && use.nextUse == Binding.NEVER && !use.value.isConstant) {
      heirs[use.value.id] = heir;
    }
  }

  private static long insistsOn(MachineInstruction instruction) {
    long registers = instruction.clobbers;
    for (Binding use : instruction.uses) {
      registers |= use.isFixed() ? 1L << use.constraint : 0;
    }
    for (Binding definition : instruction.definitions) {
      registers |= definition.isFixed() ? 1L << definition.constraint : 0;
    }
    return registers;
  }
}
