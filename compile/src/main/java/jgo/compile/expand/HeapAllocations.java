package jgo.compile.expand;

import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Turns allocations into calls of the runtime, and drops what only escape analysis needed. */
public final class HeapAllocations {
  private HeapAllocations() {}

  /** Returns false, as the result needs no tidying. */
  public static boolean expand(Procedure procedure) {
    Builder builder = new Builder(procedure);
    for (Block block : procedure.blocks()) {
      builder.enter(block);
      for (Value value : block.takeValues()) {
        if (value instanceof Value.Allocation memory) {
          builder.at(value);
          value.replaceWith(allocate(builder, memory)[0]);
          continue;
        }
        if (value.op() == Op.INTEGER_TO_POINTER) {
          value.setOperands(value.operand(0));
        }
        block.add(value);
      }
    }
    return false;
  }

  private static Value[] allocate(Builder builder, Value.Allocation memory) {
    MemoryType type = memory.contents;
    if (memory.op() == Op.MAKE_SLICE) {
      Value element = builder.addressOf(type.descriptor());
      return builder.callRuntime("makeslice", element, memory.operand(0), memory.operand(1));
    }
    if (type.hasPointers()) {
      return builder.callRuntime("newobject", builder.addressOf(type.descriptor()));
    }
    // The allocator needs no descriptor for memory that it never scans.
    Value zeroed = builder.literal(Scalar.I8, 1);
    return builder.callRuntime("mallocgc", builder.word(type.size()), builder.word(0), zeroed);
  }
}
