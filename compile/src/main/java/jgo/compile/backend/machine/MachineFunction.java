package jgo.compile.backend.machine;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/** One function on its way through the back end. Each list is indexed by its members' ids. */
public final class MachineFunction {
  public final Procedure procedure;
  public final RegisterFile registers;

  /** A block follows its dominators, the blocks of a loop are together, and cold ones are last. */
  public final List<MachineBlock> order = new ArrayList<>();

  /** In reverse postorder, followed by the blocks that were put on edges. */
  public final List<MachineBlock> blocks = new ArrayList<>();

  /** Inner loops come before those around them. */
  public final List<Loop> loops = new ArrayList<>();

  public final List<Virtual> virtuals = new ArrayList<>();
  public final List<FrameSlot> slots = new ArrayList<>();

  /** The bytes that calls need at the bottom of the frame. */
  public long outgoingSize;

  /** By the ids of SSA values: the virtual register, or the fixed place, that each was given. */
  public @Nullable Virtual[] virtualsOfValues = {};

  public @Nullable MemoryOperand[] addressesOfValues = {};

  public boolean readsClosure;

  /** Whether it calls a function that returns twice, both times into this very frame. */
  public boolean sharesFrame;

  public MachineFunction(Procedure procedure, RegisterFile registers) {
    this.procedure = procedure;
    this.registers = registers;
  }

  public int wordSize() {
    return procedure.environment().wordSize();
  }

  public MachineBlock newBlock(@Nullable Block source) {
    MachineBlock block = new MachineBlock(blocks.size(), source);
    blocks.add(block);
    return block;
  }

  public Virtual newVirtual(Scalar type) {
    Virtual virtual = new Virtual(virtuals.size(), type);
    virtuals.add(virtual);
    return virtual;
  }

  public FrameSlot newSlot(MemoryType contents) {
    return add(new FrameSlot(slots.size(), contents.size(), contents, contents.hasPointers()));
  }

  public FrameSlot newSlot(Scalar type) {
    return add(new FrameSlot(slots.size(), type.size(wordSize()), null, type == Scalar.POINTER));
  }

  /** Returns the slot of a value that is not always in a register. */
  public FrameSlot slotOf(Virtual value) {
    if (value.slot == null) {
      value.slot = newSlot(value.type);
    }
    return value.slot;
  }

  private FrameSlot add(FrameSlot slot) {
    slots.add(slot);
    return slot;
  }
}
