package jgo.compile.backend.x86;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import jgo.arch.Label;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.select.StoreRuns;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/**
 * The test that precedes a run of pointer stores, and the path out of line that shows the collector
 * their old and new values. That path saves whatever it needs, so the test costs no register.
 */
final class WriteBarrier implements MachineInstruction.Expansion {
  private final Machine machine;
  private final Sizes sizes;
  private final SymbolRef flag;

  /** The memory about to be overwritten, and the registers about to be written. */
  private final List<Argument> shown;

  private final MachineInstruction instruction;

  /** Adds the test. Preemption stays forbidden until {@link #end}. */
  WriteBarrier(Selector selector, Machine machine, List<Argument> shown) {
    this.machine = machine;
    this.sizes = machine.sizes();
    this.flag = selector.function.procedure.environment().runtimeVariable("writeBarrier").symbol();
    this.shown = shown;
    this.instruction = selector.expand(this, shown.toArray(new Argument[0]));
  }

  void end(Selector selector) {
    selector.expand(out -> out.body().endUnsafe());
  }

  @Override
  public void write(Output out) {
    Label slow = new Label();
    Label back = new Label();
    out.body().beginUnsafe();
    out.emit(Op.CMPL, Memory.at(flag), new Immediate(0));
    out.emit(Op.JNE, slow);
    out.body().bind(back);
    out.outOfLine(
        () -> {
          out.body().bind(slow);
          out.body().beginUnsafe();
          long vectors = instruction.occupied & machine.file().floats;
          int room = Long.bitCount(vectors) * Double.BYTES;
          out.emit(Op.ADJSP, new Immediate(room));
          moveVectors(out, vectors, true);
          record(out);
          moveVectors(out, vectors, false);
          out.emit(Op.ADJSP, new Immediate(-room));
          out.emit(Pseudo.JMP, back);
          out.body().endUnsafe();
        });
  }

  /**
   * The runtime returns room for the pointers in one register, and keeps the other general
   * registers.
   */
  private void record(Output out) {
    Register buffer = machine.barrierBuffer();
    Deque<Register> pushed = new ArrayDeque<>();
    long unavailable = 1L << buffer.number();
    for (Binding use : instruction.uses) {
      unavailable |= 1L << use.location;
    }
    Register temporary = borrow(out, unavailable, pushed);
    Register refuge = null;
    if (RegisterFile.has(instruction.occupied, buffer.number())) {
      refuge = borrow(out, unavailable | 1L << temporary.number(), pushed);
      out.emit(sizes.move(), buffer, refuge);
    }
    out.emit(Pseudo.CALL, Memory.at(StoreRuns.barrier(shown.size())));
    for (int i = 0; i < shown.size(); i++) {
      Register pointer = temporary;
      if (shown.get(i) instanceof Binding value) {
        pointer = displaced(out.register(value), refuge);
      } else {
        Memory old = out.memory((MemoryOperand) shown.get(i));
        Register base = displaced(old.base(), refuge);
        Register index = displaced(old.index(), refuge);
        out.emit(
            sizes.move(),
            new Memory(base, index, old.scale(), old.offset(), old.symbol()),
            pointer);
      }
      out.emit(sizes.move(), pointer, Memory.at(buffer, (long) i * sizes.word()));
    }
    if (refuge != null) {
      out.emit(sizes.move(), refuge, buffer);
    }
    while (!pushed.isEmpty()) {
      out.emit(sizes.pop(), pushed.pop());
    }
  }

  private Register borrow(Output out, long unavailable, Deque<Register> pushed) {
    long candidates = machine.file().integers & ~unavailable;
    long free = candidates & ~instruction.occupied;
    Register register = machine.file().get(RegisterFile.first(free == 0 ? candidates : free));
    if (free == 0) {
      out.emit(sizes.push(), register);
      pushed.push(register);
    }
    return register;
  }

  private @Nullable Register displaced(@Nullable Register register, @Nullable Register refuge) {
    return register == machine.barrierBuffer() ? refuge : register;
  }

  private void moveVectors(Output out, long vectors, boolean saving) {
    int offset = 0;
    for (long rest = vectors; rest != 0; rest &= rest - 1) {
      Register register = machine.file().get(RegisterFile.first(rest));
      Memory place = Memory.at(Registers.SP, offset);
      out.emit(Op.MOVSD, saving ? register : place, saving ? place : register);
      offset += Double.BYTES;
    }
  }
}
