package jgo.compile.backend.flow;

import java.util.List;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.Loop;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;

/** Gives a machine function its blocks and edges, still empty, and their order and frequencies. */
public final class FlowGraph {
  private static final float LOOP_ROUNDS = 8;
  private static final float COLD_WEIGHT = 1f / 1024;
  private static final float CALL_WEIGHT = 0.4f;
  private static final int MOST_TESTS = 4;
  private static final float LEAST_FREQUENCY = 1e-9f;
  private static final float GREATEST_FREQUENCY = 1e12f;

  private final MachineFunction function;
  private final List<MachineBlock> blocks;
  private final boolean[] calls;

  private FlowGraph(MachineFunction function) {
    this.function = function;
    this.blocks = function.blocks;
    this.calls = new boolean[function.procedure.blocks().size()];
  }

  public static void build(MachineFunction function) {
    function.procedure.removeUnreachableBlocks();
    FlowGraph graph = new FlowGraph(function);
    graph.copyBlocks();
    List<MachineBlock> nested = LoopFinder.nest(function);
    graph.findColdBlocks();
    graph.estimateFrequencies(nested);
    graph.order(nested, false);
    graph.order(nested, true);
  }

  private void copyBlocks() {
    MachineBlock[] copies = new MachineBlock[function.procedure.blockCount()];
    for (Block source : function.procedure.blocks()) {
      MachineBlock block = function.newBlock(source);
      block.successors = new Edge[source.successors().size()];
      copies[source.id()] = block;
      for (Value value : source.values()) {
        calls[block.id] |= value.op().isCall();
      }
    }
    connect(copies);
  }

  /** Both ends of an edge keep the order that their sources have. */
  private void connect(MachineBlock[] copies) {
    int[] counts = new int[copies.length];
    for (MachineBlock block : blocks) {
      for (Block predecessor : block.source.predecessors()) {
        MachineBlock from = copies[predecessor.id()];
        from.successors[counts[predecessor.id()]++] = new Edge(from, block);
      }
    }
    Edge[] byEnd = new Edge[copies.length];
    for (MachineBlock block : blocks) {
      for (Edge edge : block.successors) {
        byEnd[edge.to.source.id()] = edge;
      }
      for (int i = 0; i < block.successors.length; i++) {
        block.successors[i] = byEnd[block.source.successors().get(i).id()];
      }
    }
  }

  /** A block is cold if it is marked so, or leads only to cold ones, or follows only cold ones. */
  private void findColdBlocks() {
    for (int i = blocks.size() - 1; i > 0; i--) {
      MachineBlock block = blocks.get(i);
      boolean doomed = block.source.terminator().op() != Op.RETURN;
      for (Edge edge : block.successors) {
        doomed &= edge.to.isCold && edge.to.loop == null;
      }
      block.isCold = block.source.isCold() || doomed;
    }
    if (blocks.getFirst().source.terminator().op() == Op.RECOVERY_FORK) {
      MachineBlock recovery = blocks.getFirst().successors[1].to;
      recovery.isCold |= recovery.predecessors.size() == 1;
    }
    for (int i = 1; i < blocks.size(); i++) {
      MachineBlock block = blocks.get(i);
      boolean warmed = false;
      for (Edge edge : block.predecessors) {
        warmed |= edge.from.id < i && !edge.from.isCold;
      }
      block.isCold |= !warmed;
    }
  }

  private void estimateFrequencies(List<MachineBlock> nested) {
    for (MachineBlock block : nested) {
      float inflow = block.id == 0 ? 1 : 0;
      for (Edge edge : block.predecessors) {
        inflow += edge.frequency;
      }
      Loop around = block.isLoopHeader() ? block.loop.parent : block.loop;
      inflow = Math.min(inflow, around == null ? 1 : around.header.frequency);
      float rounds = block.isLoopHeader() ? LOOP_ROUNDS : 1;
      block.frequency = Math.clamp(inflow * rounds, LEAST_FREQUENCY, GREATEST_FREQUENCY);
      float total = 0;
      for (Edge edge : block.successors) {
        total += weight(edge);
      }
      for (Edge edge : block.successors) {
        edge.frequency = block.frequency * weight(edge) / total;
      }
      if (calls[block.id]) {
        for (Loop loop = block.loop; loop != null; loop = loop.parent) {
          loop.hasCall |= loop.header.isCold == block.isCold;
        }
      }
    }
  }

  private float weight(Edge edge) {
    if (edge.to.isCold && !edge.from.isCold) {
      return COLD_WEIGHT;
    } else if (edge.leavesLoop()) {
      return 1 / (LOOP_ROUNDS - 1);
    }
    return calls[edge.to.id] && isOptional(edge.to) ? CALL_WEIGHT : 1;
  }

  /** Tells a block that only tests lead to from one at which their ways meet again. */
  private static boolean isOptional(MachineBlock block) {
    if (block.predecessors.size() > MOST_TESTS) {
      return false;
    }
    return block.predecessors.stream().allMatch(edge -> edge.from.successors.length > 1);
  }

  private void order(List<MachineBlock> nested, boolean cold) {
    for (MachineBlock block : nested) {
      if (block.isCold == cold) {
        function.order.add(block);
      }
    }
  }
}
