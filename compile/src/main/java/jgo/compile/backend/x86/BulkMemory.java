package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.defineEarly;

import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * Copies and clears variables without a call. Every access starts at a multiple of the size's own
 * alignment, so a pointer is always written whole.
 */
final class BulkMemory {
  private static final int VECTOR = 16;
  private static final int ROUND = 4 * VECTOR;
  private static final int MOST_UNROLLED = 3 * ROUND;

  /** From here on the processor's string instructions repay their slow start. */
  private static final int LEAST_REPEATED = 2048;

  private final Selector selector;
  private final Machine machine;
  private final Sizes sizes;

  BulkMemory(Selector selector, Machine machine) {
    this.machine = machine;
    this.sizes = machine.sizes();
    this.selector = selector;
  }

  void copy(long size, MemoryOperand source, MemoryOperand destination) {
    if (size == 0) {
      return;
    } else if (size >= LEAST_REPEATED) {
      repeat(size, source, destination);
      return;
    }
    MemoryOperand from = indexable(source, size);
    MemoryOperand to = indexable(destination, size);
    Binding carrier =
        defineEarly(selector.temporary(size < VECTOR ? sizes.wordType() : Scalar.F64));
    Binding counter =
        size > MOST_UNROLLED ? defineEarly(selector.temporary(sizes.wordType())) : null;
    MachineInstruction.Expansion copy =
        out -> {
          Register through = out.register(carrier);
          cover(
              out,
              sizes,
              size,
              counter == null ? null : out.register(counter),
              (index, offset, width) -> {
                Op load = width == VECTOR ? Op.MOVUPS : sizes.load(Scalar.integer(width));
                out.emit(load, part(out.memory(from), index, offset), through);
                out.emit(store(sizes, width), through, part(out.memory(to), index, offset));
              });
        };
    if (counter == null) {
      selector.expand(copy, from, to, carrier).access =
          from.base() instanceof MemoryOperand.Pointer ? from : to;
    } else {
      selector.expand(copy, from, to, carrier, counter);
    }
  }

  void zero(long size, MemoryOperand destination) {
    if (size >= LEAST_REPEATED) {
      repeat(size, null, destination);
    } else if (size > MOST_UNROLLED) {
      MemoryOperand to = indexable(destination, size);
      Binding counter = defineEarly(selector.temporary(sizes.wordType()));
      selector.expand(
          out -> writeZero(out, machine, out.memory(to), size, out.register(counter)), to, counter);
    } else if (size > 0) {
      selector.expand(
                  out -> writeZero(out, machine, out.memory(destination), size, null), destination)
              .access =
          destination;
    }
  }

  /** Clears memory. The counter is needed only for more than can be unrolled. */
  static void writeZero(
      Output out, Machine machine, Memory to, long size, @Nullable Register counter) {
    Sizes sizes = machine.sizes();
    Register vector = size >= VECTOR || machine.keepsZero() ? machine.zero(out) : null;
    cover(
        out,
        sizes,
        size,
        counter,
        (index, offset, width) -> {
          Operand zero = width >= Long.BYTES ? vector : new Immediate(0);
          out.emit(store(sizes, width), zero, part(to, index, offset));
        });
  }

  /** Writes the code for some bytes at an offset, to which an index register may be added. */
  @FunctionalInterface
  private interface Piece {
    void write(@Nullable Register index, long offset, int width);
  }

  /** Covers a size with pieces of one width, of which the last may overlap the one before. */
  private static void cover(
      Output out, Sizes sizes, long size, @Nullable Register counter, Piece piece) {
    int width = (int) Long.highestOneBit(size >= VECTOR ? VECTOR : Math.min(size, sizes.word()));
    long done = 0;
    if (size > MOST_UNROLLED) {
      done = size - size % ROUND;
      Label again = new Label();
      out.emit(sizes.move(), new Immediate(-done), counter);
      out.body().bind(again);
      for (int offset = 0; offset < ROUND; offset += VECTOR) {
        piece.write(counter, done + offset, VECTOR);
      }
      out.emit(sizes.onWords(Op.ADDB), new Immediate(ROUND), counter);
      out.emit(Op.JNE, again);
    }
    for (; done < size; done += width) {
      // Half a vector is better written apart, as a load cannot take its bytes from two stores.
      if (width == VECTOR && size - done == Long.BYTES) {
        piece.write(null, done, Long.BYTES);
      } else {
        piece.write(null, Math.min(done, size - width), width);
      }
    }
  }

  private static Op store(Sizes sizes, int width) {
    return width == VECTOR ? Op.MOVUPS : sizes.store(Scalar.integer(width));
  }

  private static Memory part(Memory whole, @Nullable Register index, long offset) {
    return index == null
        ? whole.rebased(whole.base(), whole.offset() + offset)
        : Memory.indexed(whole.base(), index, 1, whole.offset() + offset);
  }

  /** Returns the same address in a form that leaves room for a loop's counter, if there is one. */
  private MemoryOperand indexable(MemoryOperand memory, long size) {
    if (size <= MOST_UNROLLED
        || (memory.index() == null && !(memory.base() instanceof MemoryOperand.Named))) {
      return memory;
    }
    Virtual address = selector.temporary(sizes.wordType());
    selector.emit(sizes.loadAddress(), memory, define(address)).access = null;
    return MemoryOperand.at(address, 0);
  }

  /** Copies, or without a source clears, by words; a last word overlaps to cover the rest. */
  private void repeat(long size, @Nullable MemoryOperand from, MemoryOperand to) {
    MachineInstruction.Expansion code =
        out -> {
          out.emit(sizes.loadAddress(), out.memory(to), Registers.DI);
          if (from == null) {
            out.emit(Op.XORL, Registers.AX, Registers.AX);
          } else {
            out.emit(sizes.loadAddress(), out.memory(from), Registers.SI);
          }
          out.emit(sizes.move(), new Immediate(size / sizes.word()), Registers.CX);
          out.emit(Op.REP);
          out.emit(sizes.onWords(from == null ? Op.STOSB : Op.MOVSB));
          long back = size % sizes.word() - sizes.word();
          if (back != -sizes.word()) {
            if (from != null) {
              out.emit(sizes.move(), Memory.at(Registers.SI, back), Registers.CX);
            }
            out.emit(sizes.move(), Registers.CX, Memory.at(Registers.DI, back));
          }
        };
    long clobbers = 1L << Machine.DI | 1L << Machine.CX;
    if (from == null) {
      selector.expand(code, to).clobbers = clobbers | 1L << Machine.AX;
    } else {
      selector.expand(code, from, to).clobbers = clobbers | 1L << Machine.SI;
    }
  }
}
