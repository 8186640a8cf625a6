package jgo.compile.backend.risc;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.use;

import java.util.Arrays;
import jgo.arch.Modifier;
import jgo.arch.Opcode;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Widens integers, and knows when a register already has zeros above a value. */
public final class Extensions {
  private static final int DEPTH = 4;
  private static final int MOST_PHI_OPERANDS = 4;

  private final Operands operands;
  private final Machine machine;

  public Extensions(Operands operands) {
    this.operands = operands;
    this.machine = operands.machine;
  }

  /** Returns the operand of a conversion that needs no instruction, or else the value. */
  static Value carrier(Value value) {
    return switch (value.op()) {
      case TRUNCATE, FLOAT_UNFUSED -> value.operand(0);
      case ZERO_EXTEND -> isClean(value.operand(0)) ? value.operand(0) : value;
      default -> value;
    };
  }

  /** Tells whether the instructions selected for a value leave zeros above its width. */
  public static boolean isClean(Value value) {
    return isClean(value, DEPTH);
  }

  void select(Value value) {
    extend(value.operand(0), value.op() == Op.SIGN_EXTEND, operands.result());
  }

  /** Returns a register that holds a value extended to at least 32 bits. */
  public Virtual widened(Value value, boolean signed) {
    Selector selector = operands.selector;
    if (value.type().size(machine.wordSize()) >= Integer.BYTES || (!signed && isClean(value))) {
      return selector.virtual(value);
    } else if (value instanceof Value.Literal literal) {
      return selector.constant(Scalar.I32, literal.bits);
    }
    Virtual wide = selector.temporary(Scalar.I32);
    extend(value, signed, define(wide));
    return wide;
  }

  /** Returns a register in which a narrow value is repeated to fill 32 bits, for a rotation. */
  public Virtual repeated(Value value) {
    Virtual filled = widened(value, false);
    for (int width = value.type().bits(); width < Integer.SIZE; width *= 2) {
      Virtual doubled = operands.selector.temporary(Scalar.I32);
      operands.emit(
          machine.opcode(Alu.ORR, Scalar.I32),
          new Source(use(filled), Modifier.LEFT, width),
          use(filled),
          define(doubled));
      filled = doubled;
    }
    return filled;
  }

  private void extend(Value narrow, boolean signed, Binding result) {
    Opcode opcode = signed ? machine.signedMove(narrow.type()) : machine.move(narrow.type());
    // A comparison may be selected more than once, but memory must be read only once.
    if (operands.isFoldable(narrow) && operands.selector.root().op() == Op.SIGN_EXTEND) {
      operands.emit(opcode, operands.accessed(narrow, signed), result);
      return;
    }
    Binding source = operands.register(narrow);
    operands.expand(
        out -> out.emit(opcode, machine.extensible(out.register(source)), out.register(result)),
        source,
        result);
  }

  /** An operation on 32 bits clears the rest of a longer register. */
  private static boolean isClean(Value value, int depth) {
    if (Comparisons.isComparison(value)) {
      return true;
    }
    boolean whole = value.type() == Scalar.I32;
    return switch (value.op()) {
      case CONSTANT,
          LOAD,
          ATOMIC_LOAD,
          CAPTURE,
          ZERO_EXTEND,
          SHIFT_RIGHT_UNSIGNED,
          DIVIDE_UNSIGNED,
          REMAINDER_UNSIGNED ->
          true;
      case ADD,
          SUBTRACT,
          MULTIPLY,
          NEGATE,
          COMPLEMENT,
          SHIFT_LEFT,
          SHIFT_RIGHT_SIGNED,
          ROTATE_LEFT,
          TRAILING_ZEROS,
          BIT_LENGTH,
          BYTE_SWAP,
          REVERSE_BITS,
          POPULATION_COUNT,
          BIT_CAST ->
          whole;
      case AND ->
          whole
              || (depth > 0
                  && Arrays.stream(value.operands()).anyMatch(each -> isClean(each, depth - 1)));
      case OR, XOR -> whole || cleanFrom(0, value, depth);
      case SELECT -> whole || cleanFrom(1, value, depth);
      case PHI -> value.operandCount() <= MOST_PHI_OPERANDS && cleanFrom(0, value, depth);
      default -> false;
    };
  }

  private static boolean cleanFrom(int first, Value user, int depth) {
    return depth > 0
        && Arrays.stream(user.operands())
            .skip(first)
            .allMatch(each -> each == user || isClean(each, depth - 1));
  }
}
