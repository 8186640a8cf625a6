package jgo.compile.backend.machine;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Block;
import org.jspecify.annotations.Nullable;

/** A run of instructions, of which the last chooses among the successors. */
public final class MachineBlock {
  public final int id;

  /** The block that it was selected from, or null if it only holds the transfers of an edge. */
  public final @Nullable Block source;

  public List<MachineInstruction> instructions = List.of();
  public Virtual[] phis = Edge.NO_VALUES;
  public final List<Edge> predecessors = new ArrayList<>(2);
  public Edge[] successors = {};

  /** The innermost loop around it. */
  public @Nullable Loop loop;

  public boolean isCold;

  /** How often it is expected to run in one call of the function. */
  public float frequency;

  MachineBlock(int id, @Nullable Block source) {
    this.id = id;
    this.source = source;
  }

  public boolean isLoopHeader() {
    return loop != null && loop.header == this;
  }

  @Override
  public String toString() {
    return source == null ? "edge" + id : source.toString();
  }
}
