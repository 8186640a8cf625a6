package jgo.driver.build;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a graph of jobs on a few threads, always starting the ready job that heads the longest chain
 * of remaining work. A failure holds back only what depends on it.
 */
final class Scheduler<T> {
  private final class Node {
    final T job;
    final List<Node> dependants = new ArrayList<>();
    int waitingFor;
    long chainCost;

    Node(T job) {
      this.job = job;
    }
  }

  private final PriorityQueue<Node> ready =
      new PriorityQueue<>(Comparator.comparingLong(node -> -node.chainCost));
  private final int total;
  private int running;
  private int succeeded;

  /** Takes jobs listed after their prerequisites. A prerequisite not listed counts as done. */
  Scheduler(
      List<T> jobs, Function<T, Collection<? extends T>> prerequisites, ToLongFunction<T> cost) {
    total = jobs.size();
    Map<T, Node> nodes = new HashMap<>();
    for (T job : jobs) {
      Node node = new Node(job);
      nodes.put(job, node);
      for (T prerequisite : prerequisites.apply(job)) {
        Node earlier = nodes.get(prerequisite);
        if (earlier != null) {
          earlier.dependants.add(node);
          node.waitingFor++;
        }
      }
    }
    for (T job : jobs.reversed()) {
      Node node = nodes.get(job);
      for (Node dependant : node.dependants) {
        node.chainCost = Math.max(node.chainCost, dependant.chainCost);
      }
      node.chainCost += cost.applyAsLong(job);
      if (node.waitingFor == 0) {
        ready.add(node);
      }
    }
  }

  /** Runs the jobs, and says whether all succeeded. */
  boolean run(int parallelism, Predicate<T> work) {
    Toolchain.runOnThreads(Math.min(parallelism, total), () -> serve(work));
    return succeeded() == total;
  }

  synchronized int succeeded() {
    return succeeded;
  }

  private void serve(Predicate<T> work) {
    for (Node node = take(); node != null; node = take()) {
      boolean success = false;
      try {
        success = work.test(node.job);
      } finally {
        finish(node, success);
      }
    }
  }

  private synchronized @Nullable Node take() {
    while (ready.isEmpty() && running > 0) {
      try {
        wait();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        return null;
      }
    }
    if (ready.isEmpty() || Thread.currentThread().isInterrupted()) {
      return null;
    }
    running++;
    return ready.poll();
  }

  private synchronized void finish(Node node, boolean success) {
    running--;
    if (success) {
      succeeded++;
      for (Node dependant : node.dependants) {
        if (--dependant.waitingFor == 0) {
          ready.add(dependant);
        }
      }
    }
    notifyAll();
  }
}
