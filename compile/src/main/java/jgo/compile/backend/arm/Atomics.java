package jgo.compile.backend.arm;

import static jgo.arch.arm.Registers.TEMPORARY;
import static jgo.compile.backend.machine.Binding.defineEarly;

import jgo.arch.Label;
import jgo.arch.Operand.Keyword;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.arm.Mnemonic;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.risc.Operands;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects atomic operations on bytes and words, each between the barriers that order it. */
record Atomics(Operands operands) {
  private static final Keyword AMONG_PROCESSORS = new Keyword("MB_ISH");

  void load(Value value) {
    operands.emit(operands.machine.move(value.type()), place(value), operands.result());
    barrier();
  }

  void store(Value value) {
    barrier();
    operands.emit(
        operands.machine.move(value.operand(1).type()),
        operands.register(value.operand(1)),
        place(value));
    barrier();
  }

  void modify(Value value) {
    Scalar type = value.operand(1).type();
    MemoryOperand place = place(value);
    Binding operand = operands.register(value.operand(1));
    Binding old =
        defineEarly(
            value.type() == Scalar.VOID
                ? operands.selector.temporary(type)
                : operands.selector.virtual(value));
    Op op = value.op();
    barrier();
    operands.selector.expand(
        out -> {
          Label again = new Label();
          out.body().bind(again);
          out.emit(
              type == Scalar.I8 ? Mnemonic.LDREXB : Mnemonic.LDREX,
              out.memory(place),
              out.register(old));
          if (op != Op.ATOMIC_EXCHANGE) {
            out.emit(
                op == Op.ATOMIC_ADD
                    ? Mnemonic.ADD
                    : op == Op.ATOMIC_AND ? Mnemonic.AND : Mnemonic.ORR,
                out.register(operand),
                out.register(old),
                ArmMachine.SCRATCH);
          }
          storeOrRetry(
              out,
              type,
              op == Op.ATOMIC_EXCHANGE ? out.register(operand) : ArmMachine.SCRATCH,
              out.memory(place),
              again);
        },
        place,
        operand,
        old);
    barrier();
  }

  /** Leaves the outcome in the flags. */
  void compareAndSwap(Value value) {
    MemoryOperand place = place(value);
    Binding expected = operands.register(value.operand(1));
    Binding replacement = operands.register(value.operand(2));
    barrier();
    operands.selector.expand(
        out -> {
          Label again = new Label();
          Label done = new Label();
          out.body().bind(again);
          out.emit(Mnemonic.LDREX, out.memory(place), ArmMachine.SCRATCH);
          out.emit(Mnemonic.CMP, out.register(expected), ArmMachine.SCRATCH);
          out.emit(Condition.NE.branch(), done);
          storeOrRetry(out, Scalar.I32, out.register(replacement), out.memory(place), again);
          out.body().bind(done);
        },
        place,
        expected,
        replacement);
    barrier();
  }

  private void storeOrRetry(Output out, Scalar type, Register value, Memory place, Label again) {
    out.emit(type == Scalar.I8 ? Mnemonic.STREXB : Mnemonic.STREX, value, place, TEMPORARY);
    operands.machine.branchOnZero(out, TEMPORARY, false, again);
  }

  private void barrier() {
    operands.emit(Mnemonic.DMB, new Argument.Verbatim(AMONG_PROCESSORS));
  }

  private MemoryOperand place(Value value) {
    return MemoryOperand.at(operands.selector.virtual(value.operand(0)), 0);
  }
}
