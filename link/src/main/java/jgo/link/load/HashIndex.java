package jgo.link.load;

/**
 * An open-addressed map from the 128-bit hash of a content-addressed symbol to a number, never 0.
 */
public final class HashIndex {
  /** The odd number nearest to 2^64 divided by the golden ratio. */
  static final long MIXER = 0x9e3779b97f4a7c15L;

  private static final int WIDTH = 3;

  /** For each slot: the two halves of the hash, then the symbol, which is 0 in a free slot. */
  private long[] slots = new long[WIDTH << 15];

  private int count;

  /** Returns the symbol that has a hash, which becomes the candidate if there was none. */
  public int putIfAbsent(long low, long high, int candidate) {
    int at = find(low, high);
    if (slots[at + 2] != 0) {
      return (int) slots[at + 2];
    }
    slots[at] = low;
    slots[at + 1] = high;
    slots[at + 2] = candidate;
    if (++count > slots.length / WIDTH / 2) {
      grow();
    }
    return candidate;
  }

  private int find(long low, long high) {
    int mask = slots.length / WIDTH - 1;
    // Short hashes are plain contents, so their bits need spreading.
    int slot = (int) ((low ^ low >>> 32 ^ high) * MIXER >>> 32) & mask;
    while (slots[slot * WIDTH + 2] != 0
        && (slots[slot * WIDTH] != low || slots[slot * WIDTH + 1] != high)) {
      slot = slot + 1 & mask;
    }
    return slot * WIDTH;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 4];
    for (int at = 0; at < old.length; at += WIDTH) {
      if (old[at + 2] != 0) {
        System.arraycopy(old, at, slots, find(old[at], old[at + 1]), WIDTH);
      }
    }
  }
}
