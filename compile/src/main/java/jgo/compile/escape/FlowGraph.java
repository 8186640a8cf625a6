package jgo.compile.escape;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** One edge of a path, by its number in the order of adding. */
  record Hop(int edge, int from, int to) {}

  /** Longer paths count as this long, which errs on the safe side. */
  private static final int MOST_DEREFERENCES = 7;

  private static final int EDGE_FIELDS = 3;

  private final BitSet objects = new BitSet();
  private final int[] lastEdge;
  private final IntArrayList edges = IntArrayList.of(0);

  /** One more than the fewest dereferences, or zero if not reached. */
  private final byte[] distance;

  private final IntArrayList queue = new IntArrayList();

  /** If paths are wanted: for each node, the edge by which the present search last came to it. */
  private final Hop @Nullable [] arrivals;

  FlowGraph(int nodes, boolean keepsPaths) {
    arrivals = keepsPaths ? new Hop[nodes] : null;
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

  int edgeCount() {
    return edges.size() / EDGE_FIELDS;
  }

  /** Returns the way from a node that the present search has reached to its sink. */
  List<Hop> path(int node, int sink) {
    List<Hop> hops = new ArrayList<>();
    BitSet seen = new BitSet();
    for (int at = node; arrivals != null && at != sink && !seen.get(at); at = arrivals[at].to) {
      seen.set(at);
      hops.add(arrivals[at]);
    }
    return hops;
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
          if (arrivals != null) {
            arrivals[from] = new Hop(edge / EDGE_FIELDS, from, node);
          }
        }
      }
    }
    for (int i = 0; i < queue.size(); i++) {
      distance[queue.getInt(i)] = 0;
    }
    queue.clear();
  }
}
