package jgo.compile.expand;

import com.google.common.collect.Iterables;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Turns allocations into calls of the runtime, and drops what only escape analysis needed. */
public final class HeapAllocations {
  /** The runtime's size classes from the first on, as far as no target gives objects a header. */
  private static final List<Integer> CLASS_SIZES = List.of(8, 16, 24, 32, 48, 64, 80, 96, 112, 128);

  /** Smaller objects without pointers share a block. */
  private static final int TINY_BLOCK = 16;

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
    Callee function = builder.procedure().callee();
    boolean runsOnce =
        function.has(Callee.Trait.PACKAGE_INIT) || function.has(Callee.Trait.OPTIONAL_INIT);
    if (!runsOnce && !builder.block().isCold() && forSize(type) instanceof String name) {
      Value descriptor =
          type.hasPointers() ? builder.addressOf(type.descriptor()) : builder.word(0);
      return builder.callRuntime(
          name, builder.word(type.size()), descriptor, builder.literal(Scalar.I8, 1));
    }
    return builder.callRuntime("newobject", builder.addressOf(type.descriptor()));
  }

  /** Returns the allocator that the runtime has for just this size, which saves two calls. */
  private static @Nullable String forSize(MemoryType type) {
    long size = type.size();
    if (size == 0 || size > CLASS_SIZES.getLast()) {
      return null;
    }
    if (size < TINY_BLOCK && !type.hasPointers()) {
      return "mallocgcTinySize" + size;
    }
    int sizeClass = 1 + Iterables.indexOf(CLASS_SIZES, most -> size <= most);
    return (type.hasPointers() ? "mallocgcSmallScanNoHeaderSC" : "mallocgcSmallNoScanSC")
        + sizeClass;
  }
}
