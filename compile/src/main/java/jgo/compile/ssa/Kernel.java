package jgo.compile.ssa;

import java.util.List;

/**
 * What {@link Op#VECTOR_LOOP} does to each {@link #BYTES} of its arrays, on all their elements at
 * once.
 *
 * @param lane the type of the elements, and of every step
 * @param widestBytes how many bytes may be done at once, as no store is nearer than that to another
 *     access
 */
public record Kernel(Scalar lane, int widestBytes, List<Step> steps) {
  public static final int BYTES = 16;

  /** One operation. Steps refer to earlier ones, and to the loop's operands, by their index. */
  public sealed interface Step {}

  /** An operand in every lane. */
  public record Splat(int operand) implements Step {}

  public record Load(int operand, long offset) implements Step {}

  public record Store(int operand, long offset, int step) implements Step {}

  public record Binary(Op op, int left, int right) implements Step {}

  public record Shift(Op op, int step, int distance) implements Step {}

  public record SquareRoot(int step) implements Step {}

  /** A product and a sum of floats, with one rounding. */
  public record Fused(
      int left, int right, int addend, boolean negatesProduct, boolean negatesAddend)
      implements Step {}

  /** Combines all lanes of all rounds, starting from zero, into the loop's result. */
  public record Reduce(Op op, int step) implements Step {}
}
