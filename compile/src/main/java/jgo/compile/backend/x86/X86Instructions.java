package jgo.compile.backend.x86;

import jgo.compile.ssa.InstructionSet;
import jgo.compile.ssa.Kernel;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * What x86 has an instruction for, and how the runtime reports the later additions.
 *
 * @param level the number in GOAMD64, which tells the additions that are sure to be there
 */
record X86Instructions(int wordSize, int level) implements InstructionSet {
  private static final int WITH_SSE4 = 2;
  private static final int WITH_AVX2 = 3;

  @Override
  public boolean has(Op op, Scalar type) {
    return switch (op) {
      case REVERSE_BITS, FLOAT_ROUND, FLOAT_UNFUSED, UNSIGNED_TO_FLOAT, FLOAT_TO_UNSIGNED -> false;
      case ATOMIC_LOAD,
          ATOMIC_STORE,
          ATOMIC_AND,
          ATOMIC_OR,
          ATOMIC_EXCHANGE,
          ATOMIC_ADD,
          ATOMIC_COMPARE_AND_SWAP ->
          wordSize == Long.BYTES || type.size(wordSize) == wordSize;
      default -> true;
    };
  }

  /** 386 has too few registers. */
  @Override
  public boolean hasLanes(Op op, Scalar type) {
    return wordSize == Long.BYTES
        && (op == Op.LOAD || op == Op.STORE || Vectors.instruction(op, type) != null)
        && (op != Op.MULTIPLY || type != Scalar.I32 || level >= WITH_SSE4);
  }

  @Override
  public int vectorBytes() {
    return level >= WITH_AVX2 ? Vectors.WIDE_BYTES : Kernel.BYTES;
  }

  @Override
  public @Nullable String featureFlag(Op op) {
    return switch (op) {
      case POPULATION_COUNT -> level >= WITH_SSE4 ? null : "x86HasPOPCNT";
      case FLOAT_FLOOR, FLOAT_CEILING, FLOAT_TRUNCATE, FLOAT_ROUND_TO_EVEN ->
          level >= WITH_SSE4 ? null : "x86HasSSE41";
      case FLOAT_MULTIPLY_ADD -> level >= WITH_AVX2 ? null : "x86HasFMA";
      default -> null;
    };
  }
}
