package jgo.compile.backend.arm64;

import static jgo.arch.arm64.Registers.ZR;
import static jgo.compile.backend.machine.Binding.defineEarly;

import java.util.List;
import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.arm64.Mnemonic;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.risc.Operands;
import jgo.compile.ssa.Scalar;

/**
 * Copies and clears variables without a call. Every access starts at a multiple of the size's own
 * alignment, so a pointer is always written whole.
 */
record BulkMemory(Operands operands) {
  private static final int VECTOR = 16;
  private static final int PAIR = 2 * VECTOR;
  private static final int ROUND = 2 * PAIR;
  private static final int MOST_UNROLLED = 4 * ROUND;
  private static final Register TO = Arm64Machine.SCRATCH;
  private static final Register COUNT = Arm64Machine.R16;
  private static final RegisterPair VECTORS = new RegisterPair(Arm64Machine.F30, Arm64Machine.F31);

  /** Writes the code for some bytes at an offset. */
  @FunctionalInterface
  private interface Piece {
    void write(long offset, int width);
  }

  void copy(long size, MemoryOperand from, MemoryOperand to) {
    MachineInstruction instruction;
    if (size == 0) {
      return;
    } else if (size <= PAIR) {
      instruction =
          operands.expand(
              out -> cover(0, size, VECTOR, mover(out, out.memory(from), out.memory(to))),
              from,
              to);
    } else {
      Binding source = defineEarly(operands.selector.temporary(Scalar.I64));
      instruction =
          operands.expand(
              out -> {
                Memory start = pointer(out, out.memory(from), size, out.register(source));
                Memory end = pointer(out, out.memory(to), size, TO);
                sweep(out, size, PAIR, mover(out, start, end), out.register(source), TO);
              },
              from,
              to,
              source);
    }
    instruction.access = from.base() instanceof MemoryOperand.Pointer ? from : to;
  }

  void zero(long size, MemoryOperand place) {
    if (size > 0) {
      operands.expand(out -> writeZero(out, out.memory(place), size), place).access = place;
    }
  }

  static void writeZero(Output out, Memory place, long size) {
    Memory start = size <= PAIR ? place : pointer(out, place, size, TO);
    sweep(
        out,
        size,
        VECTOR,
        (offset, width) -> {
          Memory part = plus(start, offset);
          if (width == VECTOR) {
            out.emit(Mnemonic.STP, new RegisterPair(ZR, ZR), part);
          } else {
            out.emit(move(width), ZR, part);
          }
        },
        TO);
  }

  /** Returns the same memory at the start of a register, unless it is there already and stays. */
  private static Memory pointer(Output out, Memory memory, long size, Register register) {
    if (size <= MOST_UNROLLED
        && memory.offset() == 0
        && memory.base() != null
        && memory.base().bank() == register.bank()) {
      return memory;
    }
    out.emit(Mnemonic.MOVD, new Address(memory), register);
    return Memory.at(register, 0);
  }

  private static Piece mover(Output out, Memory from, Memory to) {
    return (offset, width) -> {
      Operand carrier = width == PAIR ? VECTORS : width == VECTOR ? Arm64Machine.F31 : COUNT;
      out.emit(width == PAIR ? Mnemonic.FLDPQ : move(width), plus(from, offset), carrier);
      out.emit(width == PAIR ? Mnemonic.FSTPQ : move(width), carrier, plus(to, offset));
    };
  }

  /** Covers a size, first in a loop that advances some pointers if it is long. */
  private static void sweep(Output out, long size, int widest, Piece piece, Register... pointers) {
    if (size <= MOST_UNROLLED) {
      cover(0, size, widest, piece);
      return;
    }
    Label again = new Label();
    out.emit(Mnemonic.MOVD, new Immediate(size / ROUND), COUNT);
    out.body().bind(again);
    cover(0, ROUND, widest, piece);
    for (Register pointer : pointers) {
      out.emit(Mnemonic.ADD, new Immediate(ROUND), pointer);
    }
    out.emit(Mnemonic.SUB, new Immediate(1), COUNT);
    out.emit(Mnemonic.CBNZ, COUNT, again);
    cover(-ROUND, size % ROUND, widest, piece);
  }

  /** Covers the bytes from 0 to an end. The last piece may reach back, but not below a floor. */
  private static void cover(long floor, long end, int widest, Piece piece) {
    for (long done = 0; done < end; ) {
      long rest = end - done;
      int width = (int) Math.min(Long.highestOneBit(rest), widest);
      if (width < rest && width < VECTOR && end - 2L * width >= floor) {
        piece.write(end - 2L * width, 2 * width);
        return;
      }
      piece.write(done, width);
      done += width;
    }
  }

  private static Mnemonic move(int width) {
    return List.of(Mnemonic.MOVBU, Mnemonic.MOVHU, Mnemonic.MOVWU, Mnemonic.MOVD, Mnemonic.FMOVQ)
        .get(Integer.numberOfTrailingZeros(width));
  }

  private static Memory plus(Memory memory, long offset) {
    return memory.rebased(memory.base(), memory.offset() + offset);
  }
}
