package jgo.compile.backend.machine;

/** A move, spill, reload or recomputed constant that the allocator inserted. */
public final class Transfer extends MachineInstruction {
  public final Virtual from;

  /** The same as {@link #from}, unless the transfer gives a phi its value. */
  public final Virtual to;

  /** Locations, as in {@link Binding#location}. */
  public int source;

  public int destination;

  /** For a copy between slots: a register that also holds the value, if there is one. */
  public int shortcut = Binding.NOWHERE;

  /** Registers that may be overwritten on the way. */
  public long spare;

  public Transfer(Virtual from, int source, Virtual to, int destination) {
    this.from = from;
    this.source = source;
    this.to = to;
    this.destination = destination;
  }

  public Transfer(Virtual value, int source, int destination) {
    this(value, source, value, destination);
  }

  /** Tells whether this saves a value in its own slot. */
  public boolean isSpill() {
    return from == to && source >= 0 && destination == Binding.IN_SLOT;
  }
}
