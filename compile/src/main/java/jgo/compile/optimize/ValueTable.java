package jgo.compile.optimize;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Objects;
import jgo.compile.optimize.rules.Algebra;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** The computations that are available, during a walk down the dominator tree. */
final class ValueTable {
  private static final class Entry {
    final Value value;
    final @Nullable Object memory;
    @Nullable Entry next;

    Entry(Value value, @Nullable Object memory, @Nullable Entry next) {
      this.value = value;
      this.memory = memory;
      this.next = next;
    }
  }

  private final Dominators dominators;
  private final @Nullable Entry[] buckets;

  ValueTable(Dominators dominators, int expected) {
    this.dominators = dominators;
    this.buckets = new Entry[Integer.highestOneBit(expected | 1)];
  }

  /**
   * Returns an earlier value that does the same, or else notes this one, which the caller then adds
   * to the block. Loads do the same only if they have the same state of memory.
   */
  @Nullable Value findOrAdd(Value value, @Nullable Object memory, Block block) {
    int bucket = HashCommon.mix(hash(value) + Objects.hashCode(memory)) & buckets.length - 1;
    // The walk never returns to a part of the tree that it has left.
    Entry first = buckets[bucket];
    while (first != null && !dominators.dominates(first.value.block(), block)) {
      first = first.next;
    }
    buckets[bucket] = first;
    for (Entry entry = first; entry != null; entry = entry.next) {
      if (entry.memory == memory && same(entry.value, value)) {
        return entry.value;
      }
    }
    buckets[bucket] = new Entry(value, memory, first);
    return null;
  }

  private static int hash(Value value) {
    int hash = 0;
    for (int i = 0; i < value.operandCount(); i++) {
      hash += HashCommon.mix(value.operand(i).id());
    }
    return hash + value.op().ordinal() + (int) detail(value) * Byte.MAX_VALUE;
  }

  private static long detail(Value value) {
    if (value instanceof Value.Access access) {
      return access.offset;
    }
    return value instanceof Value.BoundsCheck check && check.kind.allowsEqual() ? 1 : 0;
  }

  private static boolean same(Value first, Value second) {
    if (first.op() != second.op()
        || first.type() != second.type()
        || detail(first) != detail(second)) {
      return false;
    }
    for (int i = 0; i < first.operandCount(); i++) {
      if (first.operand(i) != second.operand(i)) {
        return Algebra.isCommutative(first.op())
            && first.operand(0) == second.operand(1)
            && first.operand(1) == second.operand(0);
      }
    }
    return true;
  }
}
