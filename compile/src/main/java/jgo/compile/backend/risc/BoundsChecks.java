package jgo.compile.backend.risc;

import static jgo.compile.backend.machine.Argument.immediate;

import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Register;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.BoundsFailure;
import jgo.compile.ssa.Value;

/** Selects index checks. A failure jumps to a call out of line. */
record BoundsChecks(Operands operands) {
  void select(Value.BoundsCheck check) {
    if (check.operand(0).isLiteral(0) && check.kind.allowsEqual()) {
      return;
    }
    Argument limit = comparable(check.operand(1));
    Argument index =
        limit instanceof Binding
            ? comparable(check.operand(0))
            : operands.register(check.operand(0));
    operands.selector.expand(
        out -> write(out, check, out.operand(index), out.operand(limit)), index, limit);
  }

  private Argument comparable(Value value) {
    return value instanceof Value.Literal literal
            && operands.machine.holds(Alu.CMP, literal.bits, value.type())
        ? immediate(literal.bits)
        : operands.register(value);
  }

  private void write(Output out, Value.BoundsCheck check, Operand index, Operand limit) {
    Machine machine = operands.machine;
    Condition fails = check.kind.allowsEqual() ? Condition.HI : Condition.HS;
    Label failure = new Label();
    if (index instanceof Immediate(long constant) && constant == 0) {
      machine.branchOnZero(out, (Register) limit, true, failure);
    } else {
      boolean swapped = index instanceof Immediate;
      out.emit(
          machine.opcode(Alu.CMP, machine.word()),
          swapped ? index : limit,
          swapped ? limit : index);
      out.emit((swapped ? fails.swapped() : fails).branch(), failure);
    }
    out.outOfLine(
        () -> {
          out.body().bind(failure);
          Operand second = reportable(out, limit, index);
          BoundsFailure.report(out, check, reportable(out, index, second), second);
        });
  }

  /** Returns an operand as the runtime can read it. No other register matters any more. */
  private Operand reportable(Output out, Operand operand, Operand other) {
    Machine machine = operands.machine;
    if (operand instanceof Register register
        ? machine.isReported(register)
        : BoundsFailure.isReportable(operand)) {
      return operand;
    }
    Register spare = machine.file().get(other == machine.file().get(0) ? 1 : 0);
    out.emit(machine.moveWord(), operand, spare);
    return spare;
  }
}
