package jgo.compile.backend.arm64;

import static jgo.compile.backend.machine.Argument.immediate;

import jgo.arch.arm64.Mnemonic;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.risc.Alu;
import jgo.compile.backend.risc.Carries;
import jgo.compile.backend.risc.Comparisons;
import jgo.compile.backend.risc.Machine;
import jgo.compile.backend.risc.RiscPatterns;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Value;

/** Hands each operation to the class that selects its kind. */
final class Arm64Patterns extends RiscPatterns {
  private static final int STORES_BEFORE_STORES = 0xe;
  private static final int KEEP_IN_CACHE = 0;
  private static final int USE_ONCE = 1;

  private final Products products;
  private final Bits bits;
  private final Floats floats;
  private final Conditions conditions;
  private final Carries carries;
  private final Atomics atomics;
  private final BulkMemory bulk;

  Arm64Patterns(Selector selector, Machine machine) {
    super(selector, machine);
    products = new Products(operands, extensions);
    bits = new Bits(operands, extensions);
    floats = new Floats(operands);
    conditions = new Conditions(operands, new Comparisons(operands, extensions, floats::compare));
    carries =
        new Carries(
            operands,
            Mnemonic.ADDS,
            Mnemonic.ADCS,
            Mnemonic.SUBS,
            Mnemonic.SBCS,
            Mnemonic.ADC,
            conditions);
    atomics = new Atomics(operands);
    bulk = new BulkMemory(operands);
  }

  @Override
  protected void selectOwn(Value value) {
    boolean wide = Arm64Machine.wide(value.type());
    switch (value.op()) {
      case ADD, POINTER_ADD -> {
        if (!carries.addCarry(value)
            && !arithmetic.accumulate(value, Mnemonic.MADD.sized(wide), true)) {
          arithmetic.sum(value, Alu.ADD);
        }
      }
      case SUBTRACT -> {
        if (!bits.leadingZeros(value)
            && !arithmetic.accumulate(value, Mnemonic.MSUB.sized(wide), true)) {
          arithmetic.sum(value, Alu.SUB);
        }
      }
      case AND -> {
        if (!bits.extractField(value)) {
          arithmetic.and(value);
        }
      }
      case NEGATE -> bits.unary(value, Mnemonic.NEG);
      case BYTE_SWAP -> bits.unary(value, Mnemonic.REV);
      case REVERSE_BITS -> bits.unary(value, Mnemonic.RBIT);
      case SHIFT_LEFT -> bits.shiftLeft(value);
      case SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED -> bits.shiftRight(value);
      case ROTATE_LEFT -> bits.rotate(value);
      case TRAILING_ZEROS -> bits.trailingZeros(value);
      case BIT_LENGTH -> bits.bitLength(value);
      case POPULATION_COUNT -> bits.populationCount(value);
      case MULTIPLY -> arithmetic.multiply(value, Mnemonic.MUL.sized(wide));
      case MULTIPLY_HIGH_SIGNED, MULTIPLY_HIGH_UNSIGNED -> products.multiplyHigh(value);
      case MULTIPLY_WIDE -> products.multiplyWide(value);
      case DIVIDE_SIGNED, DIVIDE_UNSIGNED, REMAINDER_SIGNED, REMAINDER_UNSIGNED ->
          products.divide(value);
      case ADD_WITH_CARRY, SUBTRACT_WITH_BORROW -> carries.link(value);
      case VECTOR_LOOP -> new Vectors(selector, (Value.VectorLoop) value).select(selector);
      case NOT -> conditions.not(value);
      case SELECT -> conditions.select(value);
      case BRANCH -> conditions.branch(value.operand(0));
      case ATOMIC_LOAD -> atomics.load(value);
      case ATOMIC_STORE -> atomics.store(value);
      case ATOMIC_EXCHANGE, ATOMIC_ADD, ATOMIC_AND, ATOMIC_OR -> atomics.modify(value);
      case ATOMIC_COMPARE_AND_SWAP -> {
        atomics.compareAndSwap(value);
        if (selector.isWanted(value)) {
          conditions.set(Condition.EQ, operands.result());
        }
      }
      case PUBLICATION_BARRIER -> operands.emit(Mnemonic.DMB, immediate(STORES_BEFORE_STORES));
      case PREFETCH -> prefetch(value, KEEP_IN_CACHE);
      case PREFETCH_STREAMED -> prefetch(value, USE_ONCE);
      default -> {
        if (Comparisons.isComparison(value)) {
          conditions.materialize(value);
        } else {
          floats.select(value);
        }
      }
    }
  }

  @Override
  public void copy(MemoryType contents, MemoryOperand from, MemoryOperand to) {
    bulk.copy(contents.size(), from, to);
  }

  @Override
  protected void zero(MemoryType contents, MemoryOperand place) {
    bulk.zero(contents.size(), place);
  }

  private void prefetch(Value value, int hint) {
    operands.emit(
                Mnemonic.PRFM,
                MemoryOperand.at(selector.virtual(value.operand(0)), 0),
                immediate(hint))
            .access =
        null;
  }
}
