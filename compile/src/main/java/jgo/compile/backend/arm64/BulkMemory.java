package jgo.compile.backend.arm64;

import static jgo.arch.arm64.Registers.ZR;
import static jgo.compile.backend.machine.Binding.defineEarly;

import java.util.List;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.arm64.Mnemonic;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.risc.Machine;
import jgo.compile.backend.risc.Operands;
import jgo.compile.backend.risc.Sweep;
import jgo.compile.ssa.Scalar;

/** Copies variables through vector registers, and clears them with pairs of the zero register. */
record BulkMemory(Operands operands) {
  private static final int VECTOR = 16;
  private static final int PAIR = 2 * VECTOR;
  private static final int ROUND = 2 * PAIR;
  private static final Register TO = Arm64Machine.SCRATCH;

  /** Counts a loop's rounds, and afterwards carries the odd bytes. */
  private static final Register SPARE = Arm64Machine.R16;

  private static final RegisterPair VECTORS = new RegisterPair(Arm64Machine.F30, Arm64Machine.F31);

  void copy(long size, MemoryOperand from, MemoryOperand to) {
    if (size == 0) {
      return;
    }
    // A short copy may be at offsets that a pair cannot reach.
    Sweep sweep = new Sweep(operands.machine, size, size > PAIR ? PAIR : VECTOR, ROUND);
    Argument source =
        sweep.isShort()
            ? new Argument.Verbatim(SPARE)
            : defineEarly(operands.selector.temporary(Scalar.I64));
    operands.expand(
                out -> {
                  Register pointer = (Register) out.operand(source);
                  Memory start = sweep.pointer(out, out.memory(from), pointer);
                  Memory end = sweep.pointer(out, out.memory(to), TO);
                  sweep.write(
                      out,
                      (offset, width) -> {
                        Operand carrier =
                            width == PAIR ? VECTORS : width == VECTOR ? Arm64Machine.F31 : SPARE;
                        out.emit(
                            width == PAIR ? Mnemonic.FLDPQ : move(width),
                            Sweep.plus(start, offset),
                            carrier);
                        out.emit(
                            width == PAIR ? Mnemonic.FSTPQ : move(width),
                            carrier,
                            Sweep.plus(end, offset));
                      },
                      SPARE,
                      pointer,
                      TO);
                },
                from,
                to,
                source)
            .access =
        from.base() instanceof MemoryOperand.Pointer ? from : to;
  }

  void zero(long size, MemoryOperand place) {
    if (size > 0) {
      operands.expand(out -> writeZero(out, operands.machine, out.memory(place), size), place)
              .access =
          place;
    }
  }

  static void writeZero(Output out, Machine machine, Memory place, long size) {
    Sweep sweep = new Sweep(machine, size, VECTOR, ROUND);
    Memory start = sweep.pointer(out, place, TO);
    sweep.write(
        out,
        (offset, width) ->
            out.emit(
                width == VECTOR ? Mnemonic.STP : move(width),
                width == VECTOR ? new RegisterPair(ZR, ZR) : ZR,
                Sweep.plus(start, offset)),
        SPARE,
        TO);
  }

  private static Mnemonic move(int width) {
    return List.of(Mnemonic.MOVBU, Mnemonic.MOVHU, Mnemonic.MOVWU, Mnemonic.MOVD, Mnemonic.FMOVQ)
        .get(Integer.numberOfTrailingZeros(width));
  }
}
