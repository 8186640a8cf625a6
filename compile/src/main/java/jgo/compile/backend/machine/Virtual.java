package jgo.compile.backend.machine;

import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/** A virtual register. It has one definition, or none if it is a constant. */
public final class Virtual {
  public final int id;
  public final Scalar type;

  /** Whether it is made anew wherever it is needed, from {@link #address} or {@link #bits}. */
  public boolean isConstant;

  public long bits;
  public @Nullable MemoryOperand address;

  /** Where it is kept when in no register. A parameter has its slot among the arguments. */
  public @Nullable FrameSlot slot;

  /** The block of which it is a phi, if it is one. */
  public @Nullable MachineBlock phiOf;

  /** For a phi, its place among the arguments of an edge. */
  public int phiIndex;

  /** How many instructions and edges were selected to read it. */
  public int useCount;

  Virtual(int id, Scalar type) {
    this.id = id;
    this.type = type;
  }

  @Override
  public String toString() {
    return "r" + id;
  }
}
