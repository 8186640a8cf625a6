package jgo.compile.backend.machine;

import jgo.compile.ssa.MemoryType;
import org.jspecify.annotations.Nullable;

/** A variable or a spilled value in the frame, or among the function's own arguments. */
public final class FrameSlot implements MemoryOperand.Base {
  public final int id;
  public final long size;

  /** The variable's layout, or null for a spilled value. */
  public final @Nullable MemoryType contents;

  public final boolean hasPointers;

  /** Whether the offset counts from the first argument, and not from the top of the locals. */
  public boolean isArgument;

  public long offset;

  /** Whether it is zeroed on entry and live throughout. */
  public boolean isPinned;

  /** Whether a panic must look here for the deferred calls. */
  public boolean holdsDefers;

  /** Whether its address is ever held in a register, so that accesses may go unseen. */
  public boolean isExposed;

  /** For a register argument: whether it is stored here before any call. */
  public boolean isFilledOnEntry;

  FrameSlot(int id, long size, @Nullable MemoryType contents, boolean hasPointers) {
    this.id = id;
    this.size = size;
    this.contents = contents;
    this.hasPointers = hasPointers;
  }

  /** Puts the slot among the arguments. */
  public FrameSlot atArgument(long argumentOffset) {
    isArgument = true;
    offset = argumentOffset;
    return this;
  }

  /** Tells whether two slots have the same place, once the frame is laid out. */
  public boolean coincides(FrameSlot other) {
    return isArgument == other.isArgument && offset == other.offset;
  }
}
