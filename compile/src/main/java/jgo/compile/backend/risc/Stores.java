package jgo.compile.backend.risc;

import java.util.BitSet;
import java.util.List;
import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.select.StoreRuns;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.SymbolRef;

/** Selects stores, and the test of the write barrier that precedes a run of pointer stores. */
final class Stores {
  private final Operands operands;
  private final Selector selector;
  private final Machine machine;

  /** The stores that were selected together with a later one. */
  private final BitSet taken = new BitSet();

  Stores(Operands operands) {
    this.operands = operands;
    this.selector = operands.selector;
    this.machine = operands.machine;
  }

  void select(Value.Access store) {
    if (taken.get(store.id())) {
      return;
    }
    if (!store.needsBarrier) {
      store(store.operand(1), operands.accessed(store, false));
      return;
    }
    List<Value.Access> run =
        StoreRuns.endingAt(
            selector, store, Long.bitCount(machine.file().integers & ~machine.barrierClobbers()));
    List<Argument> shown = StoreRuns.shown(selector, run, each -> operands.accessed(each, false));
    selector.expand(out -> writeBarrier(out, shown), shown.toArray(new Argument[0])).clobbers =
        machine.barrierClobbers();
    for (Value.Access each : run) {
      taken.set(each.id());
      store(each.operand(1), operands.accessed(each, false));
    }
    selector.expand(out -> out.body().endUnsafe());
  }

  void store(Value value, MemoryOperand to) {
    int size = value.type().size(machine.wordSize());
    if (value instanceof Value.Literal literal
        && literal.bits == 0
        && machine.zero() instanceof Register zero) {
      operands.emit(machine.move(Scalar.integer(size)), new Argument.Verbatim(zero), to);
    } else {
      operands.emit(machine.move(value.type()), operands.register(value), to);
    }
  }

  /** Out of line, the runtime gives room in which to show it the old and new pointers. */
  private void writeBarrier(Output out, List<Argument> shown) {
    Register scratch = machine.scratch();
    Label slow = new Label();
    Label back = new Label();
    SymbolRef flag =
        selector.function.procedure.environment().runtimeVariable("writeBarrier").symbol();
    out.body().beginUnsafe();
    out.emit(machine.move(Scalar.I32), Memory.at(flag), scratch);
    machine.branchOnZero(out, scratch, false, slow);
    out.body().bind(back);
    out.outOfLine(
        () -> {
          out.body().bind(slow);
          out.body().beginUnsafe();
          out.emit(Pseudo.CALL, Memory.at(StoreRuns.barrier(shown.size())));
          for (int i = 0; i < shown.size(); i++) {
            Operand pointer = out.operand(shown.get(i));
            if (pointer instanceof Memory old) {
              out.emit(machine.moveWord(), old, scratch);
              pointer = scratch;
            }
            out.emit(
                machine.moveWord(),
                pointer,
                Memory.at(machine.barrierBuffer(), (long) i * machine.wordSize()));
          }
          out.emit(Pseudo.JMP, back);
          out.body().endUnsafe();
        });
  }
}
