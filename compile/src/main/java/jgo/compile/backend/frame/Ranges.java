package jgo.compile.backend.frame;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A set of code positions, as sorted half-open ranges. */
public final class Ranges {
  /** Starts and ends, alternating. */
  private final IntArrayList bounds = new IntArrayList(4);

  public int count() {
    return bounds.size() / 2;
  }

  public int start(int range) {
    return bounds.getInt(2 * range);
  }

  public int end(int range) {
    return bounds.getInt(2 * range + 1);
  }

  /** Adds a range that starts no earlier than any before it. */
  void extend(int start, int end) {
    int last = bounds.size() - 1;
    if (last > 0 && start <= bounds.getInt(last)) {
      bounds.set(last, Math.max(end, bounds.getInt(last)));
    } else {
      bounds.add(start);
      bounds.add(end);
    }
  }

  boolean overlaps(Ranges other) {
    for (int i = 0; i < other.count(); i++) {
      int next = firstEndingAfter(other.start(i));
      if (next < count() && start(next) < other.end(i)) {
        return true;
      }
    }
    return false;
  }

  /** Adds ranges that do not overlap these. */
  void addAll(Ranges other) {
    for (int i = 0; i < other.count(); i++) {
      bounds.addElements(2 * firstEndingAfter(other.start(i)), other.bounds.elements(), 2 * i, 2);
    }
  }

  public Ranges intersection(Ranges other) {
    Ranges common = new Ranges();
    for (int i = 0; i < other.count(); i++) {
      for (int j = firstEndingAfter(other.start(i)); j < count() && start(j) < other.end(i); j++) {
        common.extend(Math.max(start(j), other.start(i)), Math.min(end(j), other.end(i)));
      }
    }
    return common;
  }

  Ranges union(Ranges other) {
    Ranges union = new Ranges();
    int i = 0;
    int j = 0;
    while (i < count() || j < other.count()) {
      if (j == other.count() || (i < count() && start(i) <= other.start(j))) {
        union.extend(start(i), end(i++));
      } else {
        union.extend(other.start(j), other.end(j++));
      }
    }
    return union;
  }

  private int firstEndingAfter(int position) {
    int low = 0;
    int high = count();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (end(middle) > position) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
