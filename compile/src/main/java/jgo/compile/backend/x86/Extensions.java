package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.ssa.Op.SIGN_EXTEND;
import static jgo.compile.ssa.Op.TRUNCATE;
import static jgo.compile.ssa.Op.ZERO_EXTEND;

import jgo.arch.x86.Op;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Widens integers, and knows when a register already has zeros above a value. */
final class Extensions {
  private static final int DEPTH = 4;
  private static final int MOST_PHI_OPERANDS = 4;

  private final Selector selector;
  private final Operands operands;
  private final Sizes sizes;

  Extensions(Selector selector, Operands operands) {
    this.selector = selector;
    this.operands = operands;
    this.sizes = operands.sizes;
  }

  /** Returns the operand of a conversion that needs no instruction, or else the value. */
  static Value carrier(Value value) {
    boolean isFree =
        value.op() == TRUNCATE || (value.op() == ZERO_EXTEND && isClean(value.operand(0), DEPTH));
    return isFree ? value.operand(0) : value;
  }

  void select(Value value) {
    Value operand = value.operand(0);
    Op op =
        value.op() == SIGN_EXTEND
            ? sizes.signExtension(operand.type(), value.type())
            : sizes.load(operand.type());
    selector.emit(op, operands.readable(operand), operands.result()).keepsFlags = true;
  }

  /** Returns a register that holds a value extended to at least a type's width. */
  Virtual widened(Value value, Scalar type, boolean signed) {
    Scalar from = value.type();
    if (from.size(sizes.word()) >= type.size(sizes.word()) || (!signed && isClean(value, DEPTH))) {
      return selector.virtual(value);
    }
    Virtual wide = selector.temporary(type);
    Op op = signed ? sizes.signExtension(from, type) : sizes.load(from);
    selector.emit(op, operands.readable(value), define(wide)).keepsFlags = true;
    return wide;
  }

  /** Tells whether the instructions selected for a value leave zeros above its width. */
  private static boolean isClean(Value value, int depth) {
    boolean isLong = value.type() == Scalar.I32;
    return switch (value.op()) {
      case CONSTANT, LOAD, ATOMIC_LOAD, CAPTURE, ZERO_EXTEND, SHIFT_RIGHT_UNSIGNED -> true;
      case DIVIDE_UNSIGNED, REMAINDER_UNSIGNED -> true;
      case ADD, SUBTRACT, MULTIPLY, NEGATE, COMPLEMENT, SHIFT_LEFT, SHIFT_RIGHT_SIGNED -> isLong;
      case ROTATE_LEFT, SIGN_EXTEND, TRAILING_ZEROS, BIT_LENGTH, BYTE_SWAP -> isLong;
      case POPULATION_COUNT, BIT_CAST -> isLong;
      case AND ->
          isLong
              || (depth > 0
                  && (isClean(value.operand(1), depth - 1)
                      || isClean(value.operand(0), depth - 1)));
      case OR, XOR -> isLong || areClean(value, 0, depth);
      case SELECT -> isLong || areClean(value, 1, depth);
      case PHI -> value.operandCount() <= MOST_PHI_OPERANDS && areClean(value, 0, depth);
      default -> false;
    };
  }

  private static boolean areClean(Value user, int first, int depth) {
    boolean clean = depth > 0;
    for (int i = first; clean && i < user.operandCount(); i++) {
      clean = user.operand(i) == user || isClean(user.operand(i), depth - 1);
    }
    return clean;
  }
}
