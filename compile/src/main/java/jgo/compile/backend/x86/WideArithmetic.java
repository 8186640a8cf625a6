package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.update;
import static jgo.compile.backend.machine.Binding.use;
import static jgo.compile.ssa.Op.ADD_WITH_CARRY;
import static jgo.compile.ssa.Op.RESULT;
import static jgo.compile.ssa.Op.SUBTRACT_WITH_BORROW;

import jgo.arch.Label;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects the operations on register pairs and carries: wide products, division, long sums. */
final class WideArithmetic {
  private static final int AX = Machine.AX;
  private static final int DX = Machine.DX;

  private final Selector selector;
  private final Operands operands;
  private final Sizes sizes;
  private final Extensions extensions;

  WideArithmetic(Selector selector, Operands operands, Extensions extensions) {
    this.selector = selector;
    this.operands = operands;
    this.sizes = operands.sizes;
    this.extensions = extensions;
  }

  void multiplyHigh(Value value, boolean signed) {
    if (sizes.isWord(value.type())) {
      Virtual low = selector.temporary(sizes.wordType());
      multiply(value, sizes.onWords(signed ? Op.IMULB : Op.MULB), selector.virtual(value), low);
      return;
    }
    Virtual left = extensions.widened(value.operand(0), sizes.wordType(), signed);
    Virtual right = extensions.widened(value.operand(1), sizes.wordType(), signed);
    Virtual product = selector.temporary(sizes.wordType());
    Binding result = update(left, product);
    result.alternative = use(right);
    selector.emit(sizes.onWords(Op.IMULB), result.alternative, result);
    selector.emit(
        sizes.onWords(Op.SHRB),
        Argument.immediate(value.type().bits()),
        operands.resultOver(product));
  }

  void multiplyWide(Value value) {
    multiply(value, sizes.onWords(Op.MULB), result(value, 0), result(value, 1));
  }

  void divideWide(Value value) {
    Binding divisor = use(selector.virtual(value.operand(2)));
    selector.expand(
        out -> out.emit(sizes.onWords(Op.DIVB), out.register(divisor)),
        use(selector.virtual(value.operand(0)), DX),
        use(selector.virtual(value.operand(1)), AX),
        divisor,
        define(result(value, 0), AX),
        define(result(value, 1), DX));
  }

  void divide(Value value, boolean signed, boolean remainder) {
    Scalar type = sizes.isWide(value.type()) ? Scalar.I64 : Scalar.I32;
    Virtual dividend = extensions.widened(value.operand(0), type, signed);
    Binding divisor = use(extensions.widened(value.operand(1), type, signed));
    boolean mayOverflow =
        signed
            && type == value.type()
            && !(value.operand(1) instanceof Value.Literal literal && literal.bits != -1);
    MachineInstruction.Expansion division =
        out -> writeDivision(out, type, signed, out.register(divisor));
    selector.expand(
                mayOverflow ? sparingMinusOne(division, type, divisor) : division,
                use(dividend, AX),
                divisor,
                define(selector.virtual(value), remainder ? DX : AX))
            .clobbers =
        1L << AX | 1L << DX;
  }

  /** Selects one link of a long addition or subtraction, whose carry passes through the flags. */
  void withCarry(Value value, Op first, Op later) {
    boolean commutes = first == Op.ADDB;
    int left = commutes && Operands.isImmediate(value.operand(0)) ? 1 : 0;
    boolean carries = !value.operand(2).isLiteral(0);
    if (carries) {
      setCarry(value.operand(2));
    }
    Argument source = operands.source(value.operand(1 - left));
    Binding sum = update(selector.virtual(value.operand(left)), result(value, 0));
    if (commutes && source instanceof Binding other) {
      sum.alternative = other;
    }
    MachineInstruction link = selector.emit(sizes.onWords(carries ? later : first), source, sum);
    link.readsFlags = carries;
    link.flagsHold = value;
    if (selector.result(value, 1) instanceof Virtual wanted) {
      Binding carry = define(wanted);
      MachineInstruction save =
          selector.expand(
              out -> {
                out.emit(Op.SETCS, out.register(carry));
                out.emit(Op.MOVBLZX, out.register(carry), out.register(carry));
              },
              carry);
      save.readsFlags = true;
      save.keepsFlags = true;
      save.isRemovable = true;
    }
  }

  /** Selects the addition of a carry to a word, and tells whether the value is one. */
  boolean addCarry(Value value) {
    for (int i = 0; i < 2; i++) {
      Value carry = value.operand(i);
      if (isCarry(carry) && selector.usage.hasOneUse(carry) && carry.block() == value.block()) {
        setCarry(carry);
        Binding sum = operands.resultOver(selector.virtual(value.operand(1 - i)));
        selector.emit(sizes.onWords(Op.ADCB), Argument.immediate(0), sum).readsFlags = true;
        return true;
      }
    }
    return false;
  }

  private void setCarry(Value carry) {
    MachineInstruction test =
        selector.emit(Op.BTL, Argument.immediate(0), operands.register(carry));
    test.onlySetsFlags = true;
    test.flagsHold = isCarry(carry) ? carry.operand(0) : null;
  }

  private static boolean isCarry(Value value) {
    return value.op() == RESULT
        && ((Value.Indexed) value).index == 1
        && (value.operand(0).op() == ADD_WITH_CARRY
            || value.operand(0).op() == SUBTRACT_WITH_BORROW);
  }

  private void multiply(Value value, Op op, Virtual high, Virtual low) {
    Value second = value.operand(1);
    int inAccumulator =
        second instanceof Value.Literal || operands.isFoldable(value.operand(0)) ? 1 : 0;
    Argument factor = operands.readable(value.operand(1 - inAccumulator));
    selector.expand(
                out -> out.emit(op, out.operand(factor)),
                use(selector.virtual(value.operand(inAccumulator)), AX),
                factor,
                define(high, DX),
                define(low, AX))
            .access =
        factor instanceof MemoryOperand memory ? memory : null;
  }

  private Virtual result(Value value, int index) {
    Virtual wanted = selector.result(value, index);
    return wanted == null ? selector.temporary(sizes.wordType()) : wanted;
  }

  private void writeDivision(Output out, Scalar type, boolean signed, Register divisor) {
    if (signed) {
      out.emit(sizes.pick(type, Op.CDQ, Op.CQO));
    } else {
      out.emit(Op.XORL, Registers.DX, Registers.DX);
    }
    out.emit(sizes.exact(signed ? Op.IDIVB : Op.DIVB, type), divisor);
  }

  /** The processor traps on the least integer divided by -1, so -1 gets a path of its own. */
  private MachineInstruction.Expansion sparingMinusOne(
      MachineInstruction.Expansion division, Scalar type, Binding divisor) {
    return out -> {
      Label negate = new Label();
      Label done = new Label();
      out.emit(sizes.exact(Op.CMPB, type), out.register(divisor), new Immediate(-1));
      out.emit(Op.JEQ, negate);
      division.write(out);
      out.body().bind(done);
      out.outOfLine(
          () -> {
            out.body().bind(negate);
            out.emit(sizes.exact(Op.NEGB, type), Registers.AX);
            out.emit(Op.XORL, Registers.DX, Registers.DX);
            out.emit(Pseudo.JMP, done);
          });
    };
  }
}
