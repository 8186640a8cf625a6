package jgo.compile.ssa;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dominator tree of a procedure whose blocks can all run. Stale once edges change. */
public final class Dominators {
  private final List<Block> order;
  private final @Nullable Block[] parent;
  private final @Nullable Block[] firstChild;
  private final @Nullable Block[] nextSibling;
  private final int[] rank;
  private final int[] treeIndex;
  private final int[] treeSize;

  public Dominators(Procedure procedure) {
    int count = procedure.blockCount();
    order = procedure.reversePostorder();
    parent = new Block[count];
    firstChild = new Block[count];
    nextSibling = new Block[count];
    rank = new int[count];
    treeIndex = new int[count];
    treeSize = new int[count];
    for (int i = 0; i < order.size(); i++) {
      rank[order.get(i).id()] = i;
    }
    boolean unsettled = refine(true);
    while (unsettled) {
      unsettled = refine(false);
    }
    numberTree();
  }

  /** Returns the blocks in reverse postorder. */
  public List<Block> order() {
    return order;
  }

  /** Returns the blocks as a walk down the tree meets them: after all but their back edges. */
  public List<Block> preorder() {
    Block[] blocks = new Block[order.size()];
    for (Block block : order) {
      blocks[treeIndex[block.id()]] = block;
    }
    return Arrays.asList(blocks);
  }

  /** Returns the immediate dominator, or null for the entry. */
  public @Nullable Block parent(Block block) {
    return parent[block.id()];
  }

  /** Children come in reverse postorder. */
  public @Nullable Block firstChild(Block block) {
    return firstChild[block.id()];
  }

  public @Nullable Block nextSibling(Block block) {
    return nextSibling[block.id()];
  }

  /** Tells whether every path to the second block goes through, or ends at, the first. */
  public boolean dominates(Block first, Block second) {
    int distance = treeIndex[second.id()] - treeIndex[first.id()];
    return distance >= 0 && distance < treeSize[first.id()];
  }

  /** Returns the nearest block that dominates both. */
  public Block common(Block first, Block second) {
    while (first != second) {
      if (rank[first.id()] > rank[second.id()]) {
        first = parent[first.id()];
      } else {
        second = parent[second.id()];
      }
    }
    return first;
  }

  /** Returns whether another round is needed. Without a loop, the first settles everything. */
  private boolean refine(boolean first) {
    boolean unsettled = false;
    Block entry = order.getFirst();
    for (int i = 1; i < order.size(); i++) {
      Block block = order.get(i);
      List<Block> predecessors = block.predecessors();
      Block dominator = null;
      // Last edge first: in a chain of tests with one exit, each step then climbs one level.
      for (int edge = predecessors.size() - 1; edge >= 0; edge--) {
        Block predecessor = predecessors.get(edge);
        if (parent[predecessor.id()] != null || predecessor == entry) {
          dominator = dominator == null ? predecessor : common(dominator, predecessor);
        } else {
          unsettled |= first;
        }
      }
      unsettled |= !first && parent[block.id()] != dominator;
      parent[block.id()] = dominator;
    }
    return unsettled;
  }

  private void numberTree() {
    for (int i = order.size() - 1; i >= 0; i--) {
      Block block = order.get(i);
      treeSize[block.id()]++;
      if (parent[block.id()] instanceof Block above) {
        treeSize[above.id()] += treeSize[block.id()];
        nextSibling[block.id()] = firstChild[above.id()];
        firstChild[above.id()] = block;
      }
    }
    for (Block block : order) {
      int next = treeIndex[block.id()] + 1;
      for (Block child = firstChild(block); child != null; child = nextSibling(child)) {
        treeIndex[child.id()] = next;
        next += treeSize[child.id()];
      }
    }
  }
}
