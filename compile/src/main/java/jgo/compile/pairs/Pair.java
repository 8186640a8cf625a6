package jgo.compile.pairs;

import jgo.compile.ssa.Value;

/** The two words of a 64-bit integer. */
record Pair(Value low, Value high) {
  Pair swapped() {
    return new Pair(high, low);
  }
}
