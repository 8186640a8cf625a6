package jgo.compile.backend.risc;

import jgo.arch.Label;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.compile.backend.machine.Output;

/**
 * Covers a variable with accesses, to copy or clear it without a call. Every access starts at a
 * multiple of the size's own alignment, so a pointer is always written whole.
 *
 * @param widest the most bytes that one access moves
 * @param round the bytes that a loop covers each time; up to four rounds are written out instead
 */
public record Sweep(Machine machine, long size, int widest, int round) {
  private static final int MOST_UNROLLED_ROUNDS = 4;

  /** Writes the code for some bytes at an offset. */
  @FunctionalInterface
  public interface Piece {
    void write(long offset, int width);
  }

  public static Memory plus(Memory memory, long offset) {
    return memory.rebased(memory.base(), memory.offset() + offset);
  }

  public boolean loops() {
    return size > (long) MOST_UNROLLED_ROUNDS * round;
  }

  /** Tells whether there are so few accesses that each may work out its own address. */
  public boolean isShort() {
    return size <= round / 2;
  }

  /** Returns the same memory at the start of a register, unless it serves as it is. */
  public Memory pointer(Output out, Memory memory, Register register) {
    if (isShort()
        || (!loops()
            && memory.offset() == 0
            && memory.base() != null
            && memory.base().bank() == register.bank())) {
      return memory;
    }
    out.emit(machine.moveWord(), new Address(memory), register);
    return Memory.at(register, 0);
  }

  /** Writes all the pieces. Only a loop uses the counter, and advances the pointers. */
  public void write(Output out, Piece piece, Register counter, Register... pointers) {
    if (!loops()) {
      cover(0, size, piece);
      return;
    }
    Label again = new Label();
    out.emit(machine.moveWord(), new Immediate(size / round), counter);
    out.body().bind(again);
    cover(0, round, piece);
    for (Register pointer : pointers) {
      out.emit(machine.opcode(Alu.ADD, machine.word()), new Immediate(round), pointer);
    }
    out.emit(machine.opcode(Alu.SUB, machine.word()), new Immediate(1), counter);
    machine.branchOnZero(out, counter, false, again);
    cover(-round, size % round, piece);
  }

  /** Covers the bytes from 0 to an end. The last piece may reach back, but not below a floor. */
  private void cover(long floor, long end, Piece piece) {
    for (long done = 0; done < end; ) {
      long rest = end - done;
      int width = (int) Math.min(Long.highestOneBit(rest), widest);
      if (width < rest && width < machine.wordSize() && end - 2L * width >= floor) {
        piece.write(end - 2L * width, 2 * width);
        return;
      }
      piece.write(done, width);
      done += width;
    }
  }
}
