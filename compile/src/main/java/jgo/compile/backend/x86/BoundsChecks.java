package jgo.compile.backend.x86;

import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Register;
import jgo.arch.x86.Condition;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.BoundsFailure;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Value;

/**
 * Selects index checks. A failure jumps to a call out of line, and a table tells the runtime in
 * which registers to find the two numbers for its message.
 */
final class BoundsChecks {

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
          BoundsFailure.report(out, check, reportable(out, index, second), second);
        });
  }

  /** Returns an operand as a register or a small constant. No other register matters any more. */
  private Operand reportable(Output out, Operand operand, Operand other) {
    if (BoundsFailure.isReportable(operand)) {
      return operand;
    }
    Register register = other == Registers.AX ? Registers.CX : Registers.AX;
    out.emit(sizes.move(), operand, register);
    return register;
  }
}
