package jgo.compile.backend.x86;

import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.arch.x86.Condition;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.BoundsKind;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.SymbolName;

/**
 * Selects index checks. A failure jumps to a call out of line, and a table tells the runtime in
 * which registers to find the two numbers for its message.
 */
final class BoundsChecks {
  private static final SymbolName PANIC = SymbolName.internal("runtime.panicBounds");
  private static final int LARGEST_CONSTANT = 31;
  private static final int KINDS = BoundsKind.values().length;

  private final Selector selector;
  private final Operands operands;
  private final Sizes sizes;

  BoundsChecks(Selector selector, Operands operands) {
    this.selector = selector;
    this.operands = operands;
    this.sizes = operands.sizes;
  }

  void select(Value.BoundsCheck check) {
    Value index = check.operand(0);
    Value limit = check.operand(1);
    if (index.isLiteral(0) && check.kind.allowsEqual()) {
      return;
    }
    boolean constantIndex = Operands.isImmediate(index) && !Operands.isImmediate(limit);
    Argument first = constantIndex ? operands.source(index) : operands.register(index);
    Argument second = operands.source(limit);
    MachineInstruction instruction =
        selector.expand(
            out -> write(out, check, out.operand(first), out.operand(second)), first, second);
    instruction.access = second instanceof MemoryOperand memory ? memory : null;
  }

  private void write(Output out, Value.BoundsCheck check, Operand index, Operand limit) {
    Condition fails = check.kind.allowsEqual() ? Condition.ABOVE : Condition.ABOVE_OR_EQUAL;
    if (index instanceof Immediate(long constant)) {
      fails = fails.swapped();
      if (constant == 0) {
        Conditions.writeZeroTest(out, sizes, sizes.wordType(), limit);
      } else {
        out.emit(sizes.onWords(Op.CMPB), limit, index);
      }
    } else {
      out.emit(sizes.onWords(Op.CMPB), index, limit);
    }
    Label failure = new Label();
    out.emit(fails.jump(), failure);
    out.outOfLine(
        () -> {
          out.body().bind(failure);
          Operand second = reportable(out, limit, index);
          Operand first = reportable(out, index, second);
          out.body().pcData(RuntimeLayout.PCDATA_PANIC_BOUNDS, describe(check, first, second));
          out.usePanicStackMap();
          out.emit(Pseudo.CALL, Memory.at(PANIC));
        });
  }

  /** Returns an operand as a register or a small constant. No other register matters any more. */
  private Operand reportable(Output out, Operand operand, Operand other) {
    if (operand instanceof Register
        || (operand instanceof Immediate(long value) && value >= 0 && value <= LARGEST_CONSTANT)) {
      return operand;
    }
    Register register = other == Registers.AX ? Registers.CX : Registers.AX;
    out.emit(sizes.move(), operand, register);
    return register;
  }

  /** Two bits say which operands are registers; each operand then has five bits. */
  private static int describe(Value.BoundsCheck check, Operand index, Operand limit) {
    int first =
        index instanceof Register register
            ? 1 | (check.signed ? 1 << 2 : 0) | register.number() << 3
            : (int) ((Immediate) index).value() << 2;
    int second =
        limit instanceof Register register
            ? 1 << 1 | register.number() << 7
            : (int) ((Immediate) limit).value() << 7;
    return (first | second) * KINDS + check.kind.ordinal();
  }
}
