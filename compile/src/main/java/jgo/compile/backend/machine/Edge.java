package jgo.compile.backend.machine;

/** A way from one block to another. */
public final class Edge {
  static final Virtual[] NO_VALUES = {};

  public MachineBlock from;
  public MachineBlock to;

  /** The values for the phis of {@link #to}. */
  public Virtual[] arguments = NO_VALUES;

  /** How often it is expected to be taken in one call of the function. */
  public float frequency;

  /** Adds itself to the predecessors of its end; its start is the caller's business. */
  public Edge(MachineBlock from, MachineBlock to) {
    this.from = from;
    this.to = to;
    to.predecessors.add(this);
  }

  public boolean leavesLoop() {
    return from.loop != null && !from.loop.contains(to);
  }

  /** Tells whether it starts another round of a loop. */
  public boolean isBackward() {
    return to.isLoopHeader() && to.loop.contains(from);
  }
}
