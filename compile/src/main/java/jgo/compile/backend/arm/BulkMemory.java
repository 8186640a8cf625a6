package jgo.compile.backend.arm;

import static jgo.compile.backend.machine.Binding.defineEarly;
import static jgo.compile.backend.machine.Binding.use;

import jgo.arch.Opcode;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.arm.Registers;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.risc.Machine;
import jgo.compile.backend.risc.Operands;
import jgo.compile.backend.risc.Sweep;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Scalar;

/** Copies and clears variables by words, or copies them by doubles where their alignment allows. */
record BulkMemory(Operands operands) {
  private static final int ROUND = 32;

  void copy(MemoryType contents, MemoryOperand from, MemoryOperand to) {
    if (contents.size() == 0) {
      return;
    }
    Machine machine = operands.machine;
    Sweep sweep =
        new Sweep(
            machine,
            contents.size(),
            contents.alignment() >= Integer.BYTES ? Double.BYTES : Integer.BYTES,
            ROUND);
    Argument source = temporary(!sweep.isShort());
    Argument destination = temporary(!sweep.isShort());
    Argument counter = temporary(sweep.loops());
    operands.selector.expand(
                out -> {
                  Register[] pointers = {
                    (Register) out.operand(source), (Register) out.operand(destination)
                  };
                  Memory start = sweep.pointer(out, out.memory(from), pointers[0]);
                  Memory end = sweep.pointer(out, out.memory(to), pointers[1]);
                  sweep.write(
                      out,
                      (offset, width) -> {
                        Opcode move =
                            machine.move(
                                width == Double.BYTES ? Scalar.F64 : Scalar.integer(width));
                        Register carrier =
                            width == Double.BYTES ? Registers.FLOAT_TEMPORARY : ArmMachine.SCRATCH;
                        out.emit(move, Sweep.plus(start, offset), carrier);
                        out.emit(move, carrier, Sweep.plus(end, offset));
                      },
                      (Register) out.operand(counter),
                      pointers);
                },
                from,
                to,
                source,
                destination,
                counter)
            .access =
        from.base() instanceof MemoryOperand.Pointer ? from : to;
  }

  void zero(long size, MemoryOperand place) {
    if (size == 0) {
      return;
    }
    Binding zero = use(operands.selector.constant(Scalar.I32, 0));
    Argument counter = temporary(clearing(operands.machine, size).loops());
    operands.selector.expand(
                out ->
                    writeZero(
                        out,
                        operands.machine,
                        out.memory(place),
                        size,
                        out.register(zero),
                        (Register) out.operand(counter)),
                place,
                zero,
                counter)
            .access =
        place;
  }

  static void writeZero(
      Output out, Machine machine, Memory place, long size, Register zero, Register counter) {
    Sweep sweep = clearing(machine, size);
    Memory start = sweep.pointer(out, place, ArmMachine.SCRATCH);
    sweep.write(
        out,
        (offset, width) ->
            out.emit(machine.move(Scalar.integer(width)), zero, Sweep.plus(start, offset)),
        counter,
        ArmMachine.SCRATCH);
  }

  private static Sweep clearing(Machine machine, long size) {
    return new Sweep(machine, size, Integer.BYTES, ROUND);
  }

  private Argument temporary(boolean needed) {
    return needed
        ? defineEarly(operands.selector.temporary(Scalar.I32))
        : new Argument.Verbatim(ArmMachine.SCRATCH);
  }
}
