package jgo.compile.backend.flow;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.Loop;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the final order of the code. It starts from the order of allocation, drops the blocks
 * that only jump, moves each loop's test to its bottom, and fits in the blocks on edges.
 */
public final class BlockLayout {
  private final MachineFunction function;
  private final boolean[] done;
  private final List<MachineBlock> layout = new ArrayList<>();

  /** For a loop header, the block on a backward edge that should fall into it. */
  private final @Nullable MachineBlock[] lead;

  private BlockLayout(MachineFunction function) {
    this.function = function;
    this.done = new boolean[function.blocks.size()];
    this.lead = new MachineBlock[done.length];
  }

  /** Returns the blocks to write. Afterwards only the edges out of a block are to be trusted. */
  public static List<MachineBlock> of(MachineFunction function) {
    BlockLayout builder = new BlockLayout(function);
    builder.bypassEmptyBlocks();
    builder.findLeads();
    builder.placeAll(builder.rotated());
    return builder.layout;
  }

  private void bypassEmptyBlocks() {
    for (MachineBlock block : function.blocks.reversed()) {
      if (block.instructions.size() == 1
          && block.instructions.getFirst().kind == MachineInstruction.Kind.JUMP
          && block.successors.length == 1) {
        Edge exit = block.successors[0];
        exit.to = beyondEmpty(exit.to);
        done[block.id] = exit.to != block;
      }
    }
    for (MachineBlock block : function.blocks) {
      for (Edge edge : block.successors) {
        edge.to = beyondEmpty(edge.to);
      }
    }
  }

  private MachineBlock beyondEmpty(MachineBlock start) {
    MachineBlock block = start;
    while (done[block.id]) {
      block = block.successors[0].to;
    }
    return block;
  }

  private void findLeads() {
    for (MachineBlock block : function.blocks) {
      if (block.source == null && !done[block.id] && block.successors[0].isBackward()) {
        MachineBlock header = block.successors[0].to;
        MachineBlock rival = lead[header.id];
        if (block.isCold == header.isCold && (rival == null || block.frequency > rival.frequency)) {
          lead[header.id] = block;
        }
      }
    }
  }

  private List<MachineBlock> rotated() {
    MachineBlock[] last = new MachineBlock[function.loops.size()];
    for (MachineBlock block : function.order) {
      for (Loop loop = block.loop; loop != null && !done[block.id]; loop = loop.parent) {
        if (block.isCold == loop.header.isCold) {
          last[loop.id] = block;
        }
      }
    }
    List<MachineBlock> order = new ArrayList<>(function.order.size());
    for (MachineBlock block : function.order) {
      if (done[block.id] || (block.isLoopHeader() && rotates(block, last[block.loop.id]))) {
        continue;
      }
      if (lead[block.id] != null) {
        order.add(lead[block.id]);
      }
      order.add(block);
      if (block.successors.length == 1) {
        MachineBlock next = block.successors[0].to;
        if (next.isLoopHeader() && last[next.loop.id] == block && rotates(next, block)) {
          order.add(next);
        }
      }
    }
    return order;
  }

  /** A header that tests for the end goes after a last block that would only jump back to it. */
  private boolean rotates(MachineBlock header, MachineBlock last) {
    if (header.successors.length != 2
        || lead[header.id] != null
        || last.successors.length != 1
        || last.successors[0].to != header) {
      return false;
    }
    Edge exit = header.successors[header.successors[0].leavesLoop() ? 0 : 1];
    return exit.leavesLoop();
  }

  private void placeAll(List<MachineBlock> order) {
    int next = 0;
    while (next < order.size()) {
      MachineBlock block = order.get(next);
      while (block != null) {
        done[block.id] = true;
        layout.add(block);
        while (next < order.size() && done[order.get(next).id]) {
          next++;
        }
        block = next < order.size() ? follower(block, order.get(next)) : null;
      }
    }
    for (MachineBlock block : function.blocks) {
      if (!done[block.id]) {
        layout.add(block);
      }
    }
  }

  /** Returns a successor that should come before the planned block, to save a jump. */
  private @Nullable MachineBlock follower(MachineBlock block, MachineBlock planned) {
    Edge best = null;
    for (Edge edge : block.successors) {
      MachineBlock to = edge.to;
      if (to == planned) {
        return null;
      } else if (done[to.id] || to.isCold != block.isCold) {
        continue;
      } else if (to.source == null && to.successors[0].to == planned) {
        return to;
      }
      if (mayComeEarly(to, planned) && (best == null || edge.frequency > best.frequency)) {
        best = edge;
      }
    }
    return best == null ? null : best.to;
  }

  private boolean mayComeEarly(MachineBlock block, MachineBlock planned) {
    if (block.source == null) {
      return lead[block.successors[0].to.id] != block;
    }
    return block.predecessors.size() == 1 && block.loop == planned.loop;
  }
}
