package jgo.compile.backend.debug;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import jgo.arch.Operand.Register;
import jgo.compile.backend.frame.Frame;
import jgo.compile.backend.frame.Ranges;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.ParallelTransfer;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import org.jspecify.annotations.Nullable;

/** Works out over which stretches of code a variable's registers and slots hold its value. */
final class Presence {
  /** Beyond this many variables times blocks, those that come and go are not followed. */
  private static final int BUDGET = 1 << 17;

  private final MachineFunction function;
  private final Frame frame;
  private final Landmarks landmarks;
  private final boolean affordable;

  Presence(MachineFunction function, Frame frame, Landmarks landmarks) {
    this.function = function;
    this.frame = frame;
    this.landmarks = landmarks;
    this.affordable =
        (long) function.blocks.size() * function.procedure.variables().size() <= BUDGET;
  }

  /** Returns where all the homes hold, or null if that is everywhere. */
  @Nullable List<Landmarks.Stretch> inFrame(@Nullable Home[] homes) {
    Ranges common = null;
    int filledAt = 0;
    for (Home home : homes) {
      FrameSlot slot =
          switch (home) {
            case Home.Stored stored -> stored.slot();
            case Home.Indirect indirect -> indirect.slot();
            case null, default -> null;
          };
      if (slot == null
          || slot.isPinned
          || slot.isExposed
          || (slot.isArgument && slot.contents != null)) {
        continue;
      }
      Ranges live = Objects.requireNonNull(frame.lifetime(slot));
      if (slot.isFilledOnEntry
          && pointAfter(live.start(0)) < function.blocks.getFirst().instructions.size()) {
        filledAt = Math.max(filledAt, pointAfter(live.start(0)));
      } else {
        common = common == null ? live : common.intersection(live);
      }
    }
    if (common == null) {
      return filledAt == 0 ? null : List.of(landmarks.onwardsFrom(filledAt));
    }
    List<Landmarks.Stretch> stretches = new ArrayList<>();
    for (int i = 0; affordable && i < common.count(); i++) {
      landmarks.cover(
          Math.max(filledAt, pointAfter(common.start(i))), pointAfter(common.end(i)), stretches);
    }
    return stretches;
  }

  /** Returns where nothing has yet overwritten the registers that a parameter came in. */
  List<Landmarks.Stretch> inRegisters(Register[] registers) {
    long set = 0;
    for (Register register : registers) {
      set |= 1L << function.registers.number(register);
    }
    List<Landmarks.Stretch> stretches = new ArrayList<>();
    BitSet intactAtEnd = new BitSet();
    int frontier = 0;
    for (int id = 0; id <= frontier; id++) {
      MachineBlock block = function.blocks.get(id);
      if (!isReachedOnlyFrom(block, intactAtEnd)) {
        continue;
      }
      // The first instruction of all defines the parameters.
      int index = id == 0 ? 1 : 0;
      while (index < block.instructions.size() && !overwrites(block.instructions.get(index), set)) {
        index++;
      }
      landmarks.cover(landmarks.startOf(block), landmarks.startOf(block) + index, stretches);
      if (index == block.instructions.size()) {
        intactAtEnd.set(id);
        for (Edge edge : block.successors) {
          frontier = Math.max(frontier, edge.to.id);
        }
      }
    }
    return stretches;
  }

  private static boolean isReachedOnlyFrom(MachineBlock block, BitSet sources) {
    for (Edge edge : block.predecessors) {
      if (!sources.get(edge.from.id)) {
        return false;
      }
    }
    return true;
  }

  private static boolean overwrites(MachineInstruction instruction, long set) {
    if (instruction instanceof Transfer transfer) {
      return RegisterFile.has(set, transfer.destination);
    }
    for (Binding definition : instruction.definitions) {
      if (RegisterFile.has(set, definition.location)) {
        return true;
      }
    }
    return instruction instanceof ParallelTransfer
        || instruction.kind == MachineInstruction.Kind.CALL
        || (instruction.clobbers & set) != 0;
  }

  /** An instruction has two positions in a lifetime, and only a whole one changes anything. */
  private static int pointAfter(int position) {
    return (position + 1) / 2;
  }
}
