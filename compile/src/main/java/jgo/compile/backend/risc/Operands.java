package jgo.compile.backend.risc;

import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.use;

import com.google.common.collect.ObjectArrays;
import java.util.Arrays;
import jgo.arch.Modifier;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Register;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Turns values into operands, and adds the instructions that take them. */
public final class Operands {
  private static final int LARGEST_EXTENDED_SHIFT = 4;

  public final Selector selector;
  public final Machine machine;

  public Operands(Selector selector, Machine machine) {
    this.selector = selector;
    this.machine = machine;
  }

  public static long bits(Value literal) {
    return ((Value.Literal) literal).bits;
  }

  /** Returns the constant distance of a shift, or -1 if the value is not such a shift. */
  public static int distance(Value value, Op shift) {
    return value.op() == shift
            && value.operand(1) instanceof Value.Literal literal
            && literal.bits >= 0
            && literal.bits < value.type().bits()
        ? (int) literal.bits
        : -1;
  }

  public Binding register(Value value) {
    return use(selector.virtual(value));
  }

  /** Returns a value's register, which for zero may be the one that always holds it. */
  public Argument orZero(Value value) {
    return value.isLiteral(0) && !value.type().isFloat() && machine.zero() instanceof Register zero
        ? new Argument.Verbatim(zero)
        : register(value);
  }

  /** Returns the definition of the root. */
  public Binding result() {
    return define(selector.virtual(selector.root()));
  }

  /** Returns a result of a two-result operation, or a temporary if nothing wants it. */
  public Virtual result(Value operation, int index) {
    Virtual wanted = selector.result(operation, index);
    return wanted == null ? selector.temporary(machine.word()) : wanted;
  }

  /** Tells whether an operand can be computed as part of its user at no extra cost. */
  public boolean isAbsorbable(Value value) {
    return selector.usage.hasOneUse(value) && selector.sharesLoop(value);
  }

  /** Tells whether a value is a load that its only user, at the root, can do itself. */
  public boolean isFoldable(Value value) {
    return value.op() == Op.LOAD
        && selector.usage.hasOneUse(value)
        && selector.usage.noEffectBetween(value, selector.root());
  }

  /** Adds an instruction that leaves the flags alone. */
  public MachineInstruction emit(Opcode opcode, Argument... arguments) {
    MachineInstruction instruction = selector.emit(opcode, arguments);
    instruction.keepsFlags = true;
    return instruction;
  }

  /** Adds an instruction whose first operand is flexible, and which leaves the flags alone. */
  public MachineInstruction emit(Opcode opcode, Source source, Argument... others) {
    Argument[] all = new Argument[others.length + 1];
    all[0] = source.argument();
    System.arraycopy(others, 0, all, 1, others.length);
    if (source.modifier() == null) {
      return emit(opcode, all);
    }
    return expand(
        out -> {
          Operand[] written = new Operand[all.length];
          Arrays.setAll(written, i -> i == 0 ? source.write(out) : out.operand(all[i]));
          out.emit(opcode, written);
        },
        all);
  }

  /** Adds a sequence that leaves the flags alone. */
  public MachineInstruction expand(MachineInstruction.Expansion expansion, Argument... arguments) {
    MachineInstruction instruction = selector.expand(expansion, arguments);
    instruction.keepsFlags = true;
    return instruction;
  }

  /** Adds an instruction whose last operand is a new temporary, and returns that. */
  public Virtual compute(Opcode opcode, Scalar type, Argument... sources) {
    Virtual result = selector.temporary(type);
    emit(opcode, ObjectArrays.concat(sources, define(result)));
    return result;
  }

  /**
   * Tells whether {@link #source} would fold a value, so that it should be the flexible operand.
   */
  public boolean isFlexible(Value value, Alu operation) {
    return value instanceof Value.Literal
        || shiftOf(value) != null
        || (extendsFor(operation) && isExtension(value));
  }

  /** Returns the flexible operand of an operation. */
  public Source source(Value value, Alu operation) {
    if (value instanceof Value.Literal literal) {
      long bits = value.type().zeroExtend(literal.bits);
      return new Source(
          machine.holds(operation, bits, value.type()) ? immediate(bits) : orZero(value));
    }
    Modifier shift = shiftOf(value);
    int amount = shift == null ? 0 : (int) bits(value.operand(1));
    Value shifted = shift == null ? value : value.operand(0);
    if (extendsFor(operation)
        && (shift == null || shift == Modifier.LEFT)
        && amount <= LARGEST_EXTENDED_SHIFT
        && isExtension(shifted)) {
      Value narrow = shifted.operand(0);
      return new Source(
          register(narrow), extension(narrow.type(), shifted.op() == Op.SIGN_EXTEND), amount);
    }
    return new Source(register(shifted), shift, amount);
  }

  static Modifier extension(Scalar from, boolean signed) {
    return switch (from) {
      case I8 -> signed ? Modifier.SXTB : Modifier.UXTB;
      case I16 -> signed ? Modifier.SXTH : Modifier.UXTH;
      default -> signed ? Modifier.SXTW : Modifier.UXTW;
    };
  }

  /** Returns the memory that a load or store touches. */
  public MemoryOperand accessed(Value access, boolean signed) {
    Scalar type = (access.op() == Op.LOAD ? access : access.operand(1)).type();
    return address(access.operand(0), ((Value.Access) access).offset, type, signed);
  }

  /** Returns an address as a base and an offset. */
  public MemoryOperand address(Value address, long distance) {
    return address(address, distance, Scalar.VOID, false);
  }

  private MemoryOperand address(Value address, long distance, Scalar type, boolean signed) {
    Value base = address;
    long offset = distance;
    MemoryOperand fixed = selector.fixedAddress(base);
    for (; fixed == null; fixed = selector.fixedAddress(base)) {
      boolean isSum = isOpenSum(base);
      if (isSum
          && base.operand(1) instanceof Value.Literal step
          && Selector.isNear(step.bits)
          && Selector.isNear(offset + step.bits)) {
        offset += step.bits;
      } else if (isSum
          && offset == 0
          && type != Scalar.VOID
          && indexed(base, type, signed) instanceof MemoryOperand indexed) {
        return indexed;
      } else if (!isUnmovedConversion(base)) {
        boolean isGoroutine =
            base.op() == Op.CURRENT_GOROUTINE
                && selector.usage.noCallBetween(base, selector.root());
        return isGoroutine
            ? MemoryOperand.at(machine.goroutine(), offset)
            : MemoryOperand.at(selector.virtual(base), offset);
      }
      base = base.operand(0);
    }
    return fixed.plus(offset);
  }

  /** Tells whether to move a sum into an address, unless that would keep more values alive. */
  private boolean isOpenSum(Value value) {
    return value.op() == Op.ADD
        ? isAbsorbable(value)
        : value.op() == Op.POINTER_ADD
            && !selector.usage.feedsPhi(value)
            && (value.operand(1) instanceof Value.Literal
                || isAbsorbable(value)
                || selector.usage.noCallBetween(value, selector.root()));
  }

  private boolean isUnmovedConversion(Value value) {
    return (value.op() == Op.POINTER_TO_INTEGER || value.op() == Op.INTEGER_TO_POINTER)
        && selector.usage.noCallBetween(value, selector.root());
  }

  /** A shift that the access cannot do is better left in the sum, which can. */
  private @Nullable MemoryOperand indexed(Value sum, Scalar type, boolean signed) {
    Value index = sum.operand(1);
    int shift = selector.sharesLoop(index) ? Math.max(distance(index, Op.SHIFT_LEFT), 0) : 0;
    if (shift > Short.SIZE || !machine.indexes(type, signed, shift)) {
      return null;
    }
    Binding scaled = register(shift == 0 ? index : index.operand(0));
    return new MemoryOperand(
        new MemoryOperand.Pointer(register(sum.operand(0))), scaled, 1 << shift, 0);
  }

  /** Only a left shift does not care what lies above a narrow value. */
  private @Nullable Modifier shiftOf(Value value) {
    Modifier shift =
        switch (value.op()) {
          case SHIFT_LEFT -> Modifier.LEFT;
          case SHIFT_RIGHT_UNSIGNED -> Modifier.RIGHT;
          case SHIFT_RIGHT_SIGNED -> Modifier.SIGNED_RIGHT;
          default -> null;
        };
    return shift != null
            && distance(value, value.op()) > 0
            && isAbsorbable(value)
            && (shift == Modifier.LEFT || value.type().bits() >= Integer.SIZE)
        ? shift
        : null;
  }

  private boolean extendsFor(Alu operation) {
    return machine.extendsOperands()
        && (operation == Alu.ADD || operation == Alu.SUB || operation == Alu.CMP);
  }

  private boolean isExtension(Value value) {
    return (value.op() == Op.SIGN_EXTEND || value.op() == Op.ZERO_EXTEND)
        && isAbsorbable(value)
        && value.operand(0).op() != Op.LOAD;
  }
}
