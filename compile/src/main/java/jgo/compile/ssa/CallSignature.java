package jgo.compile.ssa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parameters (the receiver first) and results of a function, independent of any convention.
 *
 * <p>An item is either split into scalars or passed in memory. Inputs are numbered in order, one
 * for each part of a split parameter and one for each parameter in memory, where it is the address
 * of the value: the call copies from there. A call's operands are the inputs, then one destination
 * address for each result in memory, which is written only once the callee has returned. Results
 * are numbered in the same way as inputs, and {@link Op#RESULT} selects the scalar ones.
 */
public record CallSignature(List<Item> parameters, List<Item> results) {
  /** One scalar of a larger value. */
  public record Part(long offset, Scalar type) {}

  /**
   * A parameter or result.
   *
   * @param parts its scalars in order, or null if no convention passes it in registers
   */
  public record Item(MemoryType type, @Nullable List<Part> parts) {
    /** Returns how many numbers the item takes. */
    public int width() {
      return parts == null ? 1 : parts.size();
    }
  }

  public int inputCount() {
    int count = 0;
    for (Item item : parameters) {
      count += item.width();
    }
    return count;
  }
}
