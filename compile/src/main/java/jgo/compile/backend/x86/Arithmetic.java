package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.update;
import static jgo.compile.backend.machine.Binding.use;
import static jgo.compile.backend.machine.Binding.useOrSlot;
import static jgo.compile.ssa.Op.NEGATE;

import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.x86.Op;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.select.Shifts;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Selects integer addition, multiplication, logic, shifts and bit counts. */
final class Arithmetic {
  private final Selector selector;
  private final Operands operands;
  private final Sizes sizes;
  private final Extensions extensions;

  Arithmetic(Selector selector, Operands operands, Extensions extensions) {
    this.selector = selector;
    this.operands = operands;
    this.sizes = operands.sizes;
    this.extensions = extensions;
  }

  /** Selects an instruction that overwrites its first operand. */
  void binary(Value value, Op op, boolean commutes) {
    int first = commutes && isDirect(value.operand(0)) && !isDirect(value.operand(1)) ? 1 : 0;
    Argument source = operands.source(value.operand(1 - first));
    Binding result = operands.resultOver(selector.virtual(value.operand(first)));
    if (commutes && source instanceof Binding other) {
      result.alternative = other;
    }
    selector.emit(op, source, result);
  }

  void unary(Value value, Op op) {
    selector.emit(op, operands.resultOver(selector.virtual(value.operand(0))));
  }

  void and(Value value) {
    Value mask = value.operand(1);
    if (mask.isLiteral(0xff) || mask.isLiteral(0xffff) || mask.isLiteral(0xffffffffL)) {
      Op extend = sizes.load(Scalar.integer(Long.bitCount(Operands.bits(mask)) / Byte.SIZE));
      selector.emit(extend, useOrSlot(selector.virtual(value.operand(0))), operands.result());
    } else if (mask instanceof Value.Literal literal && literal.bits >>> Integer.SIZE == 0) {
      Binding result = operands.resultOver(selector.virtual(value.operand(0)));
      selector.emit(Op.ANDL, Argument.immediate((int) literal.bits), result);
    } else {
      logic(value, Op.ANDB, Op.BTRQ, -1);
    }
  }

  /** A constant too wide for an immediate may still differ from the identity in only one bit. */
  void logic(Value value, Op family, Op oneBit, long identity) {
    if (value.operand(1) instanceof Value.Literal literal
        && !Operands.isImmediate(literal)
        && Long.bitCount(literal.bits ^ identity) == 1) {
      Argument bit = Argument.immediate(Long.numberOfTrailingZeros(literal.bits ^ identity));
      selector.emit(oneBit, bit, operands.resultOver(selector.virtual(value.operand(0))));
    } else {
      binary(value, sizes.atLeastLong(family, value.type()), true);
    }
  }

  void add(Value value) {
    Value left = value.operand(0);
    Value right = value.operand(1);
    boolean isLarge = Operands.isImmediate(right) && !Selector.isNear(Operands.bits(right));
    boolean loads =
        value.type().size(sizes.word()) >= Integer.BYTES
            && ((operands.isFoldable(right) && !(left instanceof Value.Literal))
                || (operands.isFoldable(left) && isPlain(right)));
    if (isLarge || loads) {
      binary(value, sizes.atLeastLong(Op.ADDB, value.type()), true);
    } else {
      loadAddress(value.type(), operands.sum(value), operands.result());
    }
  }

  void subtract(Value value) {
    if (value.operand(1) instanceof Value.Literal literal && Selector.isNear(literal.bits)) {
      MemoryOperand sum = MemoryOperand.at(selector.virtual(value.operand(0)), -literal.bits);
      loadAddress(value.type(), sum, operands.result());
    } else {
      binary(value, sizes.atLeastLong(Op.SUBB, value.type()), false);
    }
  }

  /** Writes ADD if the result takes the place of one of two terms, and LEA otherwise. */
  void loadAddress(Scalar type, MemoryOperand sum, Binding result) {
    if (sum.base() instanceof FrameSlot slot) {
      slot.isExposed = true;
    }
    selector.expand(out -> writeSum(out, type, out.memory(sum), out.register(result)), sum, result);
  }

  void multiply(Value value) {
    Scalar type = value.type();
    int constant = value.operand(0) instanceof Value.Literal ? 0 : 1;
    if (!(value.operand(constant) instanceof Value.Literal literal)) {
      binary(value, sizes.atLeastLong(Op.IMULB, type), true);
      return;
    }
    Value factor = value.operand(1 - constant);
    int shift = Long.numberOfTrailingZeros(literal.bits);
    long odd = literal.bits >>> shift;
    Virtual result = selector.virtual(value);
    if (odd == 1) {
      shiftLeft(type, selector.virtual(factor), shift, result);
    } else if (odd == 3 || odd == 5 || odd == 9) {
      Virtual product = shift == 0 ? result : selector.temporary(type);
      loadAddress(type, selfSum(selector.virtual(factor), (int) odd - 1, 0), define(product));
      if (shift != 0) {
        shiftLeft(type, product, shift, result);
      }
    } else if (Operands.isImmediate(literal)) {
      Op op = sizes.pick(type, Op.IMUL3L, Op.IMUL3Q);
      Binding operand = useOrSlot(selector.virtual(factor));
      selector.emit(op, Argument.immediate(literal.bits), operand, define(result));
    } else {
      binary(value, Op.IMULQ, true);
    }
  }

  void shift(Value value, Op family) {
    Scalar type = value.type();
    Value count = value.operand(1);
    boolean rotates = family == Op.ROLB;
    int modulus = rotates || sizes.isWide(type) ? type.bits() : Integer.SIZE;
    Virtual shifted =
        rotates || family == Op.SHLB
            ? selector.virtual(value.operand(0))
            : extensions.widened(value.operand(0), Scalar.I32, family == Op.SARB);
    Op op = rotates ? sizes.exact(family, type) : sizes.atLeastLong(family, type);
    if (count instanceof Value.Literal literal) {
      int distance = (int) literal.bits & modulus - 1;
      if (family == Op.SHLB) {
        shiftLeft(type, shifted, distance, selector.virtual(value));
      } else {
        selector.emit(op, Argument.immediate(distance), operands.resultOver(shifted));
      }
      return;
    }
    count = Shifts.lowBits(count, modulus);
    if (rotates && count.op() == NEGATE) {
      op = sizes.exact(Op.RORB, type);
      count = Shifts.lowBits(count.operand(0), modulus);
    }
    selector.emit(op, use(selector.virtual(count), Machine.CX), operands.resultOver(shifted));
  }

  void trailingZeros(Value value) {
    Virtual operand = selector.virtual(value.operand(0));
    if (sizes.isWord(value.operand(0).type())) {
      scan(
          sizes.onWords(Op.BSFL, Op.BSFQ),
          operand,
          sizes.wordType().bits(),
          selector.virtual(value));
    } else {
      Virtual stopped = selector.temporary(Scalar.I64);
      selector.emit(Op.BTSQ, Argument.immediate(Integer.SIZE), update(operand, stopped));
      selector.emit(Op.BSFQ, use(stopped), operands.result());
    }
  }

  void bitLength(Value value) {
    Value operand = value.operand(0);
    Virtual step = selector.temporary(sizes.wordType());
    if (sizes.isWord(operand.type())) {
      scan(sizes.onWords(Op.BSRL, Op.BSRQ), selector.virtual(operand), -1, step);
      loadAddress(sizes.wordType(), MemoryOperand.at(step, 1), operands.result());
    } else {
      Virtual wide = extensions.widened(operand, Scalar.I64, false);
      loadAddress(Scalar.I64, selfSum(wide, 1, 1), define(step));
      selector.emit(Op.BSRQ, use(step), operands.result());
    }
  }

  private void scan(Op op, Virtual operand, long ifZero, Virtual result) {
    Virtual found = selector.temporary(sizes.wordType());
    selector.emit(op, use(operand), define(found));
    Binding fallback = use(selector.constant(sizes.wordType(), ifZero));
    selector.emit(sizes.onWords(Op.CMOVLEQ, Op.CMOVQEQ), fallback, update(found, result))
            .readsFlags =
        true;
  }

  private void shiftLeft(Scalar type, Virtual operand, int distance, Virtual result) {
    if (distance == 1) {
      loadAddress(type, selfSum(operand, 1, 0), define(result));
    } else {
      Op op = sizes.atLeastLong(Op.SHLB, type);
      selector.emit(op, Argument.immediate(distance), update(operand, result));
    }
  }

  private boolean isDirect(Value value) {
    return Operands.isImmediate(value) || operands.isFoldable(value);
  }

  private static boolean isPlain(Value value) {
    return !(value instanceof Value.Literal) && Operands.scaleOf(value) == 1;
  }

  private static MemoryOperand selfSum(Virtual value, int scale, long offset) {
    return new MemoryOperand(new MemoryOperand.Pointer(use(value)), use(value), scale, offset);
  }

  private void writeSum(Output out, Scalar type, Memory sum, Register result) {
    Op add = sizes.atLeastLong(Op.ADDB, type);
    boolean twoRegisters = sum.scale() == 1 && sum.offset() == 0 && sum.symbol() == null;
    if (sum.base() == result && sum.index() == null) {
      if (sum.offset() == 1 || sum.offset() == -1) {
        out.emit(sizes.atLeastLong(sum.offset() == 1 ? Op.INCB : Op.DECB, type), result);
      } else {
        out.emit(add, new Immediate(sum.offset()), result);
      }
    } else if (twoRegisters && sum.base() == result) {
      out.emit(add, sum.index(), result);
    } else if (twoRegisters && sum.index() == result && isMachineRegister(sum.base())) {
      out.emit(add, sum.base(), result);
    } else {
      out.emit(sizes.pick(type, Op.LEAL, Op.LEAQ), sum, result);
    }
  }

  private static boolean isMachineRegister(@Nullable Register base) {
    return base != Register.LOCALS && base != Register.ARGUMENTS;
  }
}
