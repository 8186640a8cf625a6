package jgo.compile.backend.frame;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.abi.ArgumentLayout;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import org.jspecify.annotations.Nullable;

/** The layout of one function's frame. Making it gives every slot that is in use an offset. */
public final class Frame {
  private final MachineFunction function;
  private final SlotLifetimes lifetimes;
  private final long localSize;

  public Frame(MachineFunction function) {
    this.function = function;
    this.lifetimes = new SlotLifetimes(function);
    this.localSize = new SlotPacker(function, lifetimes).pack();
  }

  public long localSize() {
    return localSize;
  }

  /** Returns where a slot is live, or null if the code never mentions it. */
  public @Nullable Ranges lifetime(FrameSlot slot) {
    return lifetimes.of(slot);
  }

  /** Returns the pinned slots, and any others that a stack map could show before they are set. */
  public List<FrameSlot> zeroedOnEntry() {
    List<FrameSlot> zeroed = new ArrayList<>();
    for (FrameSlot slot : function.slots) {
      if (!slot.isArgument
          && (slot.isPinned || slot.hasPointers)
          && lifetimes.of(slot) instanceof Ranges live
          && live.start(0) == 0) {
        zeroed.add(slot);
      }
    }
    return zeroed;
  }

  /** Works out the stack maps, and gives each call the index of its own. */
  public StackMaps stackMaps(ArgumentLayout arguments) {
    return new StackMaps(function, lifetimes, arguments);
  }

  /** Decides which of the blocks to be written run with the frame. */
  public FrameExtent extent(List<MachineBlock> layout, boolean onDemand) {
    return onDemand && zeroedOnEntry().isEmpty()
        ? FrameExtent.least(function, layout, lifetimes)
        : FrameExtent.WHOLE;
  }
}
