package jgo.compile.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Procedure;
import org.jspecify.annotations.Nullable;

/**
 * The nest of loops, irreducible ones included. Every cycle passes through the header of a loop
 * that holds all of it. Stale once edges change.
 */
public final class Loops {
  /** One loop. */
  public static final class Loop {
    private final Block header;
    private final int index;
    private @Nullable Loop parent;
    private boolean reducible = true;

    private Loop(Block header, int index) {
      this.header = header;
      this.index = index;
    }

    public Block header() {
      return header;
    }

    /** Returns its place in {@link Loops#all}. */
    public int index() {
      return index;
    }

    public @Nullable Loop parent() {
      return parent;
    }

    /** Tells whether the header is the only way in. */
    public boolean isReducible() {
      return reducible;
    }
  }

  private final List<Loop> loops = new ArrayList<>();
  private final @Nullable Loop[] innermost;
  private final List<Block> preorder = new ArrayList<>();
  private final int[] first;
  private final int[] last;

  public Loops(Procedure procedure) {
    int count = procedure.blockCount();
    innermost = new Loop[count];
    first = new int[count];
    last = new int[count];
    search(procedure.entry());
    int[] seenFor = new int[count];
    for (int i = preorder.size() - 1; i > 0; i--) {
      Block block = preorder.get(i);
      for (Block predecessor : block.predecessors()) {
        if (descends(predecessor, block)) {
          gather(block, seenFor);
          break;
        }
      }
    }
  }

  /** Returns the loops, each before those around it. */
  public List<Loop> all() {
    return loops;
  }

  /** Returns the innermost loop that holds a block. Null stands for what floats. */
  public @Nullable Loop of(@Nullable Block block) {
    return block == null || block.id() >= innermost.length ? null : innermost[block.id()];
  }

  public boolean contains(Loop loop, @Nullable Block block) {
    Loop around = of(block);
    while (around != null && around.index < loop.index) {
      around = around.parent;
    }
    return around == loop;
  }

  private void search(Block entry) {
    int[] edgesTaken = new int[first.length];
    Deque<Block> path = new ArrayDeque<>();
    path.push(entry);
    preorder.add(entry);
    first[entry.id()] = 1;
    while (!path.isEmpty()) {
      Block block = path.peek();
      if (edgesTaken[block.id()] == block.successors().size()) {
        last[path.pop().id()] = preorder.size();
        continue;
      }
      Block successor = block.successors().get(edgesTaken[block.id()]++);
      if (first[successor.id()] == 0) {
        preorder.add(successor);
        first[successor.id()] = preorder.size();
        path.push(successor);
      }
    }
  }

  private boolean descends(Block block, Block ancestor) {
    return first[block.id()] >= first[ancestor.id()] && first[block.id()] <= last[ancestor.id()];
  }

  /** The loop is what the search found below the header that leads back to it. */
  private void gather(Block header, int[] seenFor) {
    Loop loop = new Loop(header, loops.size());
    loops.add(loop);
    Deque<Block> pending = new ArrayDeque<>();
    pending.push(header);
    seenFor[header.id()] = loops.size();
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      Loop inner = innermost[block.id()];
      if (inner == null) {
        innermost[block.id()] = loop;
      } else if (inner.parent == null) {
        inner.parent = loop;
      }
      for (Block predecessor : block.predecessors()) {
        if (!descends(predecessor, header)) {
          loop.reducible &= block == header;
        } else if (seenFor[predecessor.id()] != loops.size()) {
          seenFor[predecessor.id()] = loops.size();
          pending.push(predecessor);
        }
      }
    }
  }

  /** Returns how many loops are around a block. */
  public int depthOf(Block block) {
    int depth = 0;
    for (Loop loop = of(block); loop != null; loop = loop.parent) {
      depth++;
    }
    return depth;
  }
}
