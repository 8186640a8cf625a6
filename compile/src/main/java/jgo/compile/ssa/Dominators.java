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
    boolean hasLoop = followForwardEdges();
    numberTree();
    if (hasLoop && !isReducible()) {
      boolean unsettled = true;
      while (unsettled) {
        unsettled = refine();
      }
      Arrays.fill(firstChild, null);
      Arrays.fill(treeSize, 0);
      numberTree();
    }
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

  /**
   * Finds the tree as if no edge led back, and returns whether one does. Each block has a shortcut
   * to an ancestor, spaced as in a skew-binary list, so that a climb takes logarithmic time.
   */
  private boolean followForwardEdges() {
    int[] depth = new int[rank.length];
    Block[] shortcut = new Block[rank.length];
    shortcut[order.getFirst().id()] = order.getFirst();
    boolean hasLoop = false;
    for (int i = 1; i < order.size(); i++) {
      Block block = order.get(i);
      Block dominator = null;
      for (Block predecessor : block.predecessors()) {
        if (shortcut[predecessor.id()] == null) {
          hasLoop = true;
        } else {
          dominator =
              dominator == null ? predecessor : meet(dominator, predecessor, depth, shortcut);
        }
      }
      Block near = shortcut[dominator.id()];
      Block far = shortcut[near.id()];
      boolean evenlySpaced =
          depth[dominator.id()] - depth[near.id()] == depth[near.id()] - depth[far.id()];
      parent[block.id()] = dominator;
      depth[block.id()] = depth[dominator.id()] + 1;
      shortcut[block.id()] = evenlySpaced ? far : dominator;
    }
    return hasLoop;
  }

  private Block meet(Block first, Block second, int[] depth, Block[] shortcut) {
    Block low = depth[first.id()] > depth[second.id()] ? first : second;
    Block high = low == first ? second : first;
    while (depth[low.id()] > depth[high.id()]) {
      Block ahead = shortcut[low.id()];
      low = depth[ahead.id()] >= depth[high.id()] ? ahead : parent[low.id()];
    }
    while (low != high) {
      Block[] step = shortcut[low.id()] == shortcut[high.id()] ? parent : shortcut;
      low = step[low.id()];
      high = step[high.id()];
    }
    return low;
  }

  /** If each edge that leads back ends at a dominator, such edges change nothing. */
  private boolean isReducible() {
    for (Block block : order) {
      for (Block predecessor : block.predecessors()) {
        if (rank[predecessor.id()] > rank[block.id()] && !dominates(block, predecessor)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Takes all edges into account, and returns whether another round is needed. */
  private boolean refine() {
    boolean unsettled = false;
    for (Block block : order.subList(1, order.size())) {
      Block dominator = parent[block.id()];
      for (Block predecessor : block.predecessors()) {
        if (parent[predecessor.id()] != null) {
          dominator = common(dominator, predecessor);
        }
      }
      unsettled |= parent[block.id()] != dominator;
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
