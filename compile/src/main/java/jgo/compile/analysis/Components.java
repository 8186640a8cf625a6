package jgo.compile.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the strongly connected components of a graph whose edges come to light while it is
 * searched. A component is complete only after all those that it leads to.
 *
 * @param <N> the nodes
 */
public abstract class Components<N extends Components.Node> {
  /** The search's marks on a node. */
  public static class Node {
    private int order;
    private int earliest;
    private boolean complete;

    /** Tells whether the node's component is known. */
    public final boolean isComplete() {
      return complete;
    }
  }

  private final List<N> open = new ArrayList<>();
  private @Nullable Node current;
  private int count;

  /** Calls {@link #reach} for each edge that leaves a node. */
  protected abstract void explore(N node);

  protected abstract void complete(List<N> component);

  /**
   * Searches from a node unless that was done. Afterwards it is either complete or in one component
   * with the node being explored.
   */
  public final void reach(N target) {
    Node node = target;
    Node from = current;
    if (node.order == 0) {
      node.order = ++count;
      node.earliest = node.order;
      int depth = open.size();
      open.add(target);
      current = node;
      explore(target);
      current = from;
      if (node.earliest == node.order) {
        List<N> component = List.copyOf(open.subList(depth, open.size()));
        open.subList(depth, open.size()).clear();
        for (Node member : component) {
          member.complete = true;
        }
        complete(component);
      }
    }
    if (from != null && !node.complete) {
      from.earliest = Math.min(from.earliest, node.earliest);
    }
  }
}
