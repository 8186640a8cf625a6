package jgo.compile.backend.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import jgo.compile.backend.machine.Edge;
import jgo.compile.backend.machine.Loop;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.ssa.Dominators;
import org.jspecify.annotations.Nullable;

/** Finds the natural loops. A cycle with several entries is not one, and gets no special care. */
final class LoopFinder {
  private final MachineFunction function;

  /** For each loop, one that was found around it; a union-find forest. */
  private final List<Loop> enclosing = new ArrayList<>();

  private @Nullable Dominators dominators;

  private LoopFinder(MachineFunction function) {
    this.function = function;
  }

  /** Records the loops, and returns a topological order in which each loop's blocks are a run. */
  static List<MachineBlock> nest(MachineFunction function) {
    LoopFinder finder = new LoopFinder(function);
    for (MachineBlock block : function.blocks.reversed()) {
      finder.findLoopAt(block);
    }
    for (Loop loop : function.loops.reversed()) {
      loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
    }
    return function.loops.isEmpty() ? function.blocks : finder.nestedOrder();
  }

  private void findLoopAt(MachineBlock header) {
    Deque<MachineBlock> work = null;
    for (Edge edge : header.predecessors) {
      if (edge.from.id >= header.id && dominates(header, edge.from)) {
        work = work == null ? new ArrayDeque<>() : work;
        work.push(edge.from);
      }
    }
    if (work == null) {
      return;
    }
    Loop loop = new Loop(function.loops.size(), header);
    function.loops.add(loop);
    enclosing.add(loop);
    header.loop = loop;
    while (!work.isEmpty()) {
      if (absorb(loop, work.pop()) instanceof MachineBlock entry) {
        for (Edge edge : entry.predecessors) {
          work.push(edge.from);
        }
      }
    }
  }

  /** Adds a block, or the loop that has it. Returns the block whose predecessors belong too. */
  private @Nullable MachineBlock absorb(Loop loop, MachineBlock block) {
    if (block.loop == null) {
      block.loop = loop;
      return block;
    }
    Loop inner = outermost(block.loop);
    if (inner == loop) {
      return null;
    }
    inner.parent = loop;
    enclosing.set(inner.id, loop);
    loop.isInnermost = false;
    return inner.header;
  }

  private Loop outermost(Loop loop) {
    Loop root = loop;
    while (enclosing.get(root.id) != root) {
      root = enclosing.get(root.id);
    }
    enclosing.set(loop.id, root);
    return root;
  }

  private boolean dominates(MachineBlock first, MachineBlock second) {
    if (dominators == null) {
      dominators = new Dominators(function.procedure);
    }
    return dominators.dominates(first.source, second.source);
  }

  /** Each loop reserves a run of places when its header, which precedes its body, is placed. */
  private List<MachineBlock> nestedOrder() {
    int[] sizes = new int[function.loops.size()];
    for (MachineBlock block : function.blocks) {
      if (block.loop != null) {
        sizes[block.loop.id]++;
      }
    }
    for (Loop loop : function.loops) {
      if (loop.parent != null) {
        sizes[loop.parent.id] += sizes[loop.id];
      }
    }
    MachineBlock[] order = new MachineBlock[function.blocks.size()];
    int outside = sizes.length;
    int[] next = new int[outside + 1];
    for (MachineBlock block : function.blocks) {
      if (block.isLoopHeader()) {
        int around = block.loop.parent == null ? outside : block.loop.parent.id;
        next[block.loop.id] = next[around];
        next[around] += sizes[block.loop.id];
      }
      order[next[block.loop == null ? outside : block.loop.id]++] = block;
    }
    return Arrays.asList(order);
  }
}
