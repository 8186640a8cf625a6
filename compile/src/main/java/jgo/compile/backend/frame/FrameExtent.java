package jgo.compile.backend.frame;

import java.util.BitSet;
import java.util.List;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Op;

/**
 * The blocks that run with the frame. A function whose usual path makes no call need not make one
 * there. The frame opens at the start of a block and closes at the end of one, never on an edge.
 */
public final class FrameExtent {
  static final FrameExtent WHOLE = new FrameExtent(new BitSet());

  /** How many frames a call may be expected to make, for the longer tables to be worthwhile. */
  private static final float MOST_OPENINGS = 0.7f;

  private static final int MOST_CHANGES = 8;
  private static final int MOST_BLOCKS = 200;

  private final BitSet frameless;
  private final BitSet opening = new BitSet();

  private FrameExtent(BitSet frameless) {
    this.frameless = frameless;
  }

  static FrameExtent least(
      MachineFunction function, List<MachineBlock> layout, SlotLifetimes lifetimes) {
    MachineBlock entry = layout.getFirst();
    if (layout.size() > MOST_BLOCKS
        || needsFrame(entry)
        || function.sharesFrame
        || function.procedure.callee().has(Callee.Trait.DEBUGGABLE)
        || function.procedure.entry().terminator().op() == Op.RECOVERY_FORK) {
      return WHOLE;
    }
    BitSet frameless = lifetimes.blocksWithLocals();
    frameless.flip(0, function.blocks.size());
    layout.stream().filter(FrameExtent::needsFrame).forEach(block -> frameless.clear(block.id));
    // There is no telling how long a pointer into the frame is in use.
    boolean mayClose =
        function.slots.stream().noneMatch(slot -> slot.isExposed && !slot.isArgument);
    FrameExtent extent = new FrameExtent(frameless);
    boolean grew = true;
    while (grew && !extent.covers(entry)) {
      grew = extent.grow(layout, mayClose);
    }
    return !extent.covers(entry) && extent.pays(layout) ? extent : WHOLE;
  }

  public boolean covers(MachineBlock block) {
    return !frameless.get(block.id);
  }

  /** Tells whether a block starts by making the frame. */
  public boolean opensAt(MachineBlock block) {
    return opening.get(block.id);
  }

  /** Tells whether a block removes the frame before it jumps on. */
  public boolean closesAt(MachineBlock block) {
    return covers(block) && block.successors.length == 1 && !covers(block.successors[0].to);
  }

  private static boolean needsFrame(MachineBlock block) {
    for (MachineInstruction instruction : block.instructions) {
      if (instruction.kind == MachineInstruction.Kind.CALL
          || instruction instanceof Transfer transfer
              && transfer.from.address != null
              && transfer.from.address.base() instanceof FrameSlot slot
              && !slot.isArgument) {
        return true;
      }
    }
    return false;
  }

  /** Adds the blocks at the edges where the frame can neither open nor close. */
  private boolean grow(List<MachineBlock> layout, boolean mayClose) {
    int before = frameless.cardinality();
    BitSet reachedWithFrame = new BitSet();
    for (MachineBlock block : layout) {
      boolean keeps =
          block.instructions.getLast().kind != MachineInstruction.Kind.JUMP || !mayClose;
      for (int i = 0; covers(block) && i < block.successors.length; i++) {
        MachineBlock next = block.successors[i].to;
        reachedWithFrame.set(next.id);
        if (keeps) {
          frameless.clear(next.id);
        }
      }
    }
    opening.clear();
    for (MachineBlock block : layout.reversed()) {
      for (Edge edge : block.successors) {
        if (covers(block) || !covers(edge.to)) {
          continue;
        }
        if (reachedWithFrame.get(edge.to.id)) {
          frameless.clear(block.id);
        } else {
          opening.set(edge.to.id);
        }
      }
    }
    return frameless.cardinality() < before;
  }

  private boolean pays(List<MachineBlock> layout) {
    float openings = 0;
    int changes = 0;
    for (MachineBlock block : layout) {
      openings += opensAt(block) ? block.frequency : 0;
      changes += (opensAt(block) ? 1 : 0) + (closesAt(block) ? 1 : 0);
    }
    return openings <= MOST_OPENINGS && changes <= MOST_CHANGES;
  }
}
