package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.update;
import static jgo.compile.backend.machine.Binding.use;
import static jgo.compile.backend.machine.Binding.useOrSlot;
import static jgo.compile.ssa.Op.ADD;
import static jgo.compile.ssa.Op.CURRENT_GOROUTINE;
import static jgo.compile.ssa.Op.LOAD;
import static jgo.compile.ssa.Op.MULTIPLY;
import static jgo.compile.ssa.Op.SHIFT_LEFT;

import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.select.Usage;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Turns values into the operands of instructions: immediates, registers and addressing modes. */
final class Operands {
  private static final int LARGEST_SCALE = 8;

  final Machine machine;
  final Sizes sizes;
  private final Selector selector;
  private final Usage usage;

  /** The address being matched. */
  private Value base;

  private @Nullable Value index;
  private int scale;
  private long offset;

  Operands(Selector selector, Machine machine) {
    this.machine = machine;
    this.sizes = machine.sizes();
    this.selector = selector;
    this.usage = selector.usage;
    this.base = selector.root();
  }

  static boolean isImmediate(Value value) {
    return value instanceof Value.Literal literal && literal.bits == (int) literal.bits;
  }

  static long bits(Value literal) {
    return ((Value.Literal) literal).bits;
  }

  Binding register(Value value) {
    return use(selector.virtual(value));
  }

  /** Returns the definition of the root. */
  Binding result() {
    return define(selector.virtual(selector.root()));
  }

  /** Returns the definition of the root, in place of an operand. */
  Binding resultOver(Virtual operand) {
    return update(operand, selector.virtual(selector.root()));
  }

  /** Tells whether a value is a load that its only user, at the root, can do itself. */
  boolean isFoldable(Value value) {
    return value.op() == LOAD
        && usage.hasOneUse(value)
        && usage.noEffectBetween(value, selector.root());
  }

  /** Tells whether an operand can be computed as part of its user at no extra cost. */
  boolean isAbsorbable(Value value) {
    return usage.hasOneUse(value) && selector.sharesLoop(value);
  }

  /** Returns a register or memory operand, for an instruction of the value's exact width. */
  Argument readable(Value value) {
    return isFoldable(value) ? accessed(value) : useOrSlot(selector.virtual(value));
  }

  /** Returns an operand for an instruction of 32 or 64 bits. */
  Argument source(Value value) {
    if (value.type().size(sizes.word()) >= Integer.BYTES) {
      return isImmediate(value) ? Argument.immediate(bits(value)) : readable(value);
    }
    return isImmediate(value)
        ? Argument.immediate(value.type().zeroExtend(bits(value)))
        : useOrSlot(selector.virtual(value));
  }

  /** Returns the memory that a load or store touches. */
  MemoryOperand accessed(Value access) {
    return address(access.operand(0), ((Value.Access) access).offset);
  }

  MemoryOperand address(Value address, long distance) {
    if (!Selector.isNear(distance)) {
      Binding far = use(selector.constant(sizes.wordType(), distance));
      return new MemoryOperand(new MemoryOperand.Pointer(register(address)), far, 1, 0);
    }
    start(address, distance);
    return finish();
  }

  /** Returns the address that equals a sum, for LEA. */
  MemoryOperand sum(Value addition) {
    start(addition, 0);
    open(addition);
    return finish();
  }

  /** Returns the factor by which a value scales its first operand, if an address can; else 1. */
  static int scaleOf(Value value) {
    if (value.operandCount() != 2 || !(value.operand(1) instanceof Value.Literal literal)) {
      return 1;
    } else if (value.op() == SHIFT_LEFT && literal.bits >= 1 && literal.bits <= 3) {
      return 1 << literal.bits;
    }
    boolean isScale = literal.bits == 2 || literal.bits == 4 || literal.bits == LARGEST_SCALE;
    return value.op() == MULTIPLY && isScale ? (int) literal.bits : 1;
  }

  private void start(Value address, long distance) {
    base = address;
    index = null;
    scale = 0;
    offset = distance;
  }

  private MemoryOperand finish() {
    MemoryOperand fixed = selector.fixedAddress(base);
    while (fixed == null && descend()) {
      fixed = selector.fixedAddress(base);
    }
    Binding scaled = index == null ? null : register(index);
    MemoryOperand.Base start;
    // An address relative to the instruction has no room for an index.
    if (fixed != null
        && (scaled == null || machine.indexesSymbols() || fixed.base() instanceof FrameSlot)) {
      start = fixed.base();
      offset += fixed.offset();
    } else if (base.op() == CURRENT_GOROUTINE
        && machine.goroutine() != null
        && usage.noCallBetween(base, selector.root())) {
      start = new MemoryOperand.Reserved(machine.goroutine());
    } else {
      start = new MemoryOperand.Pointer(register(base));
    }
    return new MemoryOperand(start, scaled, scale, offset);
  }

  /** Moves one more operation into the address, unless that would keep more values alive. */
  private boolean descend() {
    return switch (base.op()) {
      case POINTER_ADD ->
          !usage.feedsPhi(base)
              && (base.operand(1) instanceof Value.Literal
                  || isAbsorbable(base)
                  || usage.noCallBetween(base, selector.root()))
              && open(base);
      case ADD -> isAbsorbable(base) && open(base);
      case POINTER_TO_INTEGER, INTEGER_TO_POINTER -> {
        boolean unmoved = usage.noCallBetween(base, selector.root());
        base = unmoved ? base.operand(0) : base;
        yield unmoved;
      }
      default -> false;
    };
  }

  private boolean open(Value addition) {
    Value left = addition.operand(0);
    Value right = addition.operand(1);
    if (addition.op() == ADD
        && !(right instanceof Value.Literal)
        && (left instanceof Value.Literal || scaleOf(left) > scaleOf(right))) {
      left = right;
      right = addition.operand(0);
    }
    if (right instanceof Value.Literal literal && fits(literal.bits, 1)) {
      offset += literal.bits;
    } else if (index == null) {
      setIndex(right);
    } else {
      return false;
    }
    base = left;
    return true;
  }

  private void setIndex(Value value) {
    index = value;
    scale = selector.sharesLoop(value) || usage.hasOneUse(value) ? scaleOf(value) : 1;
    if (scale > 1) {
      index = value.operand(0);
    }
    if (index.op() == ADD
        && isAbsorbable(index)
        && index.operand(1) instanceof Value.Literal literal
        && fits(literal.bits, scale)) {
      offset += literal.bits * scale;
      index = index.operand(0);
    }
  }

  private boolean fits(long addend, int factor) {
    return Selector.isNear(addend) && Selector.isNear(offset + addend * factor);
  }
}
