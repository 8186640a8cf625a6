package jgo.compile.ssa;

/** What a value computes. Operands have the value's own type unless its comment says otherwise. */
public enum Op {
  /** A {@link Value.Literal}. */
  CONSTANT(Effect.FLOATING),
  /** A {@link Value.Address}, of pointer or word type. */
  ADDRESS(Effect.FLOATING),
  /** A {@link Value.SlotAddress}. */
  SLOT_ADDRESS(Effect.FLOATING),

  /**
   * A {@link Value.Indexed} in the entry block, counted as in {@link CallSignature}. For a
   * parameter in memory it is the address of the function's own copy, which it may write. That
   * address is like a slot's: the front end never lets it escape.
   */
  PARAMETER(Effect.ANCHORED),
  /** A {@link Value.Indexed} in the entry block: one of {@link Callee#captures()}. */
  CAPTURE(Effect.ANCHORED),
  /** In the entry block: the closure object itself. Such a function is never inlined. */
  CLOSURE_POINTER(Effect.ANCHORED),
  /** One operand for each predecessor, in their order. Phis come first in a block. */
  PHI(Effect.ANCHORED),
  /**
   * A {@link Value.Indexed}: a scalar result of its operand, which is a call or one of the
   * two-result operations. It follows that operand with only other results in between.
   */
  RESULT(Effect.ANCHORED),

  ADD(Effect.PURE),
  SUBTRACT(Effect.PURE),
  MULTIPLY(Effect.PURE),
  MULTIPLY_HIGH_SIGNED(Effect.PURE),
  MULTIPLY_HIGH_UNSIGNED(Effect.PURE),
  /** The divisor is not zero. The least integer divided by -1 wraps. */
  DIVIDE_SIGNED(Effect.GUARDED),
  DIVIDE_UNSIGNED(Effect.GUARDED),
  REMAINDER_SIGNED(Effect.GUARDED),
  REMAINDER_UNSIGNED(Effect.GUARDED),
  NEGATE(Effect.PURE),
  AND(Effect.PURE),
  OR(Effect.PURE),
  XOR(Effect.PURE),
  COMPLEMENT(Effect.PURE),
  /**
   * Shift counts have any integer type and are taken modulo 64 for I64, and modulo 32 for narrower
   * types, which shift as if first extended to 32 bits.
   */
  SHIFT_LEFT(Effect.PURE),
  SHIFT_RIGHT_SIGNED(Effect.PURE),
  SHIFT_RIGHT_UNSIGNED(Effect.PURE),
  /** The count has any integer type and is taken modulo the width. */
  ROTATE_LEFT(Effect.PURE),
  /** On I32 or I64, like the next four. Gives the width for zero. */
  TRAILING_ZEROS(Effect.PURE),
  BIT_LENGTH(Effect.PURE),
  BYTE_SWAP(Effect.PURE),
  REVERSE_BITS(Effect.PURE),
  /** Guarded, like the float roundings and the fused multiply, by a test of the processor. */
  POPULATION_COUNT(Effect.GUARDED),
  /** Words (x, y, carry); results (sum, carry). Like the next three, it has type VOID itself. */
  ADD_WITH_CARRY(Effect.ANCHORED),
  /** Words (x, y, borrow); results (difference, borrow). */
  SUBTRACT_WITH_BORROW(Effect.ANCHORED),
  /** Unsigned words (x, y); results (high, low). */
  MULTIPLY_WIDE(Effect.ANCHORED),
  /** Unsigned words (high, low, y) with high below y; results (quotient, remainder). */
  DIVIDE_WIDE(Effect.ANCHORED),

  /** Comparisons give a boolean from two integers or two pointers of one type. */
  EQUAL(Effect.PURE),
  NOT_EQUAL(Effect.PURE),
  LESS(Effect.PURE),
  LESS_OR_EQUAL(Effect.PURE),
  BELOW(Effect.PURE),
  BELOW_OR_EQUAL(Effect.PURE),
  /** Boolean negation. */
  NOT(Effect.PURE),
  /** (boolean, if true, if false), of integer or pointer type. Compiled without a branch. */
  SELECT(Effect.PURE),

  FLOAT_ADD(Effect.PURE),
  FLOAT_SUBTRACT(Effect.PURE),
  FLOAT_MULTIPLY(Effect.PURE),
  FLOAT_DIVIDE(Effect.PURE),
  FLOAT_NEGATE(Effect.PURE),
  FLOAT_SQUARE_ROOT(Effect.PURE),
  FLOAT_FLOOR(Effect.GUARDED),
  FLOAT_CEILING(Effect.GUARDED),
  FLOAT_TRUNCATE(Effect.GUARDED),
  FLOAT_ROUND_TO_EVEN(Effect.GUARDED),
  /** Rounds halves away from zero. */
  FLOAT_ROUND(Effect.GUARDED),
  /** Its operand. A back end that has this may fuse a product and a sum, but not across it. */
  FLOAT_UNFUSED(Effect.PURE),
  /** (x, y, z): x*y + z with one rounding. */
  FLOAT_MULTIPLY_ADD(Effect.GUARDED),
  /** Go's min and max: NaN wins, and negative zero is less than positive zero. */
  FLOAT_MINIMUM(Effect.PURE),
  FLOAT_MAXIMUM(Effect.PURE),
  FLOAT_EQUAL(Effect.PURE),
  FLOAT_NOT_EQUAL(Effect.PURE),
  FLOAT_LESS(Effect.PURE),
  FLOAT_LESS_OR_EQUAL(Effect.PURE),

  /** Conversions go from the operand's type to the value's. */
  SIGN_EXTEND(Effect.PURE),
  ZERO_EXTEND(Effect.PURE),
  TRUNCATE(Effect.PURE),
  /** From a signed I32 or I64. */
  INTEGER_TO_FLOAT(Effect.PURE),
  /** To a signed I32 or I64; out of range, it gives what the processor gives. */
  FLOAT_TO_INTEGER(Effect.PURE),
  /** These two are like the last two, for unsigned integers. */
  UNSIGNED_TO_FLOAT(Effect.PURE),
  FLOAT_TO_UNSIGNED(Effect.PURE),
  FLOAT_TO_FLOAT(Effect.PURE),
  /** Between an integer and a float of one size. */
  BIT_CAST(Effect.PURE),

  /** (address, word): an address inside the same object, of the first operand's type. */
  POINTER_ADD(Effect.GUARDED),
  /**
   * Words (distance, rest), by which slicing advances a pointer: the distance, or zero if no
   * capacity remains. Then nothing is accessed through the pointer. Gone before the back end.
   */
  SLICE_OFFSET(Effect.GUARDED),
  /** Words (capacity, length) of one slice: the first, with the news that it is not the less. */
  CAPACITY(Effect.GUARDED),
  /** A call may move the stack, so this is neither merged nor moved across one. */
  POINTER_TO_INTEGER(Effect.ANCHORED),
  /**
   * (word, origins...). The origins are the pointers that were converted within the same Go
   * expression; for escape analysis they, and nothing else, flow to the result.
   */
  INTEGER_TO_POINTER(Effect.ANCHORED),

  /** A {@link Value.Access} (address). Any address operand may be a pointer or a word. */
  LOAD(Effect.ANCHORED),
  /** A {@link Value.Access} (address, value). */
  STORE(Effect.WRITES),
  /** A {@link Value.Bulk} (destination, source); the two are identical or disjoint. */
  MOVE(Effect.WRITES),
  /** A {@link Value.Bulk} (destination). */
  ZERO(Effect.WRITES),
  /**
   * A {@link Value.VectorLoop} (bytes, addresses and scalars...). The bytes are a positive multiple
   * of {@link Kernel#BYTES}. It has a result only if its kernel reduces.
   */
  VECTOR_LOOP(Effect.WRITES),
  /** (address): panics if it is nil. */
  NIL_CHECK(Effect.OBSERVED),
  /** A {@link Value.BoundsCheck} on two words. */
  BOUNDS_CHECK(Effect.OBSERVED),

  /** (address). Atomics are sequentially consistent and never have a write barrier. */
  ATOMIC_LOAD(Effect.WRITES),
  /** (address, value), of type VOID like ATOMIC_AND and ATOMIC_OR. */
  ATOMIC_STORE(Effect.WRITES),
  ATOMIC_AND(Effect.WRITES),
  ATOMIC_OR(Effect.WRITES),
  /** (address, value): gives the old contents, like ATOMIC_ADD. */
  ATOMIC_EXCHANGE(Effect.WRITES),
  ATOMIC_ADD(Effect.WRITES),
  /** (address, old, new): gives whether it swapped. */
  ATOMIC_COMPARE_AND_SWAP(Effect.WRITES),
  /** Earlier stores become visible before later ones. */
  PUBLICATION_BARRIER(Effect.WRITES),
  /** (address). */
  PREFETCH(Effect.OBSERVED),
  PREFETCH_STREAMED(Effect.OBSERVED),

  /** A {@link Value.Call} of its callee. Operands are laid out as {@link CallSignature} says. */
  CALL(Effect.WRITES),
  /** A {@link Value.Call} whose extra first operand is a func value; nil faults. */
  CALL_CLOSURE(Effect.WRITES),
  /** A {@link Value.Call} whose extra first operand is a code address, of word type. */
  CALL_INDIRECT(Effect.WRITES),

  /** The running goroutine, a pointer. A call may change it. */
  CURRENT_GOROUTINE(Effect.ANCHORED),
  /** Words. A function that uses either is never inlined. */
  CALLER_PC(Effect.ANCHORED),
  CALLER_SP(Effect.ANCHORED),
  /** Its operand, of any type, and the memory that it points to are in use until here. */
  KEEP_ALIVE(Effect.OBSERVED),
  /** A {@link Value.Mark}. */
  LINKER_MARK(Effect.OBSERVED),
  /** (slot address): the slot's earlier contents are dead. It is set before the next call. */
  SLOT_BEGIN(Effect.WRITES),

  /**
   * A {@link Value.Allocation}: a new zeroed variable each time that it runs. This and the next
   * four are gone once escape analysis has chosen between stack and heap.
   */
  ALLOCATE(Effect.ANCHORED),
  /**
   * A {@link Value.Allocation} (length, capacity): a zeroed array of its type. It panics as
   * runtime.makeslice does.
   */
  MAKE_SLICE(Effect.OBSERVED),
  /** A {@link Value.Box} (parts...): the address of an immutable copy of its operands. */
  BOX(Effect.ANCHORED),
  /** A {@link Value.Closure} (captures...), with at least one capture: a func value. */
  MAKE_CLOSURE(Effect.ANCHORED),
  /** (pointer): what it points to must be on the heap. */
  ESCAPE(Effect.OBSERVED),

  JUMP(Effect.TERMINATOR),
  /** (boolean): to the first successor if true, else to the second. */
  BRANCH(Effect.TERMINATOR),
  /** A {@link Value.JumpTable} (word), whose operand is known to be in range. */
  JUMP_TABLE(Effect.TERMINATOR),
  /** (results...): parts of scalar results, and for each one in memory the address to copy from. */
  RETURN(Effect.TERMINATOR),
  /** Follows a call that does not return. */
  UNREACHABLE(Effect.TERMINATOR),
  /**
   * Ends the entry block of a function that defers, and always goes to its first successor. The
   * second keeps an exit alive for the runtime, which resumes at any call of deferreturn after a
   * recovery. So what follows such a call reads only pinned slots, and no earlier value.
   */
  RECOVERY_FORK(Effect.TERMINATOR);

  /** How freely a value may be moved, merged or dropped. */
  public enum Effect {
    /** Belongs to no block and is available everywhere. */
    FLOATING,
    /** Depends only on its operands, and may run anywhere. */
    PURE,
    /** Depends only on its operands, but must stay behind the tests that precede it. */
    GUARDED,
    /** Means something only where it stands, but may be dropped if unused. */
    ANCHORED,
    /** Must stay, but writes no memory. */
    OBSERVED,
    /** Must stay, and may read and write memory. */
    WRITES,
    TERMINATOR
  }

  private final Effect effect;

  Op(Effect effect) {
    this.effect = effect;
  }

  public Effect effect() {
    return effect;
  }

  /** Tells whether a value that nothing uses may be dropped. */
  public boolean isRemovable() {
    return effect.ordinal() <= Effect.ANCHORED.ordinal();
  }

  public boolean isCall() {
    return this == CALL || this == CALL_CLOSURE || this == CALL_INDIRECT;
  }
}
