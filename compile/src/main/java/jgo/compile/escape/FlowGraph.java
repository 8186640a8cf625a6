package jgo.compile.escape;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/**
 * Where pointers flow within a function. A node is a value or a sink, and an edge says that a node
 * may hold what another does after some dereferences. The edges into an object's address stand for
 * what is stored in the object.
 */
final class FlowGraph {
  /** Told of each node that a search reaches, and again whenever it finds a shorter way. */
  @FunctionalInterface
  interface Visitor {
    /** Returns whether to follow the node's edges. */
    boolean reached(int node, int dereferences);
  }

  /** Longer paths count as this long, which errs on the safe side. */
  private static final int MOST_DEREFERENCES = 7;

  private static final int EDGE_FIELDS = 3;

  private final BitSet objects = new BitSet();
  private final int[] lastEdge;
  private final IntArrayList edges = IntArrayList.of(0);

  /** One more than the fewest dereferences, or zero if not reached. */
  private final byte[] distance;

  private final IntArrayList queue = new IntArrayList();

  FlowGraph(int nodes) {
    lastEdge = new int[nodes];
    distance = new byte[nodes];
  }

  void markObject(int node) {
    objects.set(node);
  }

  void add(int to, int from, int dereferences) {
    edges.add(lastEdge[to]);
    edges.add(from);
    edges.add(dereferences);
    lastEdge[to] = edges.size() - EDGE_FIELDS;
  }

  /** Finds all that flows to a sink. */
  void search(int sink, Visitor visitor) {
    if (lastEdge[sink] == 0) {
      return;
    }
    queue.add(sink);
    distance[sink] = 1;
    for (int next = 0; next < queue.size(); next++) {
      int node = queue.getInt(next);
      int dereferences = distance[node] - 1;
      if (node != sink && !visitor.reached(node, dereferences)) {
        continue;
      }
      int base = objects.get(node) ? Math.max(0, dereferences - 1) : dereferences;
      for (int edge = lastEdge[node]; edge != 0; edge = edges.getInt(edge)) {
        int from = edges.getInt(edge + 1);
        int through = Math.min(MOST_DEREFERENCES, base + edges.getInt(edge + 2)) + 1;
        if (distance[from] == 0 || through < distance[from]) {
          distance[from] = (byte) through;
          queue.add(from);
        }
      }
    }
    for (int i = 0; i < queue.size(); i++) {
      distance[queue.getInt(i)] = 0;
    }
    queue.clear();
  }
}
