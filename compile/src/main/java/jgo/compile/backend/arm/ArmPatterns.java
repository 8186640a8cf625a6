package jgo.compile.backend.arm;

import static jgo.compile.backend.machine.Argument.immediate;
import static jgo.compile.backend.machine.Binding.update;

import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Keyword;
import jgo.arch.arm.Mnemonic;
import jgo.arch.arm.Suffixes;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.risc.Alu;
import jgo.compile.backend.risc.Carries;
import jgo.compile.backend.risc.Comparisons;
import jgo.compile.backend.risc.Machine;
import jgo.compile.backend.risc.RiscPatterns;
import jgo.compile.backend.risc.Source;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Value;

/** Hands each operation to the class that selects its kind. */
final class ArmPatterns extends RiscPatterns {
  private final Products products;
  private final Bits bits;
  private final Floats floats;
  private final Comparisons comparisons;
  private final Carries carries;
  private final Atomics atomics;
  private final BulkMemory bulk;

  ArmPatterns(Selector selector, Machine machine) {
    super(selector, machine);
    products = new Products(operands, extensions);
    bits = new Bits(operands, extensions);
    floats = new Floats(operands);
    comparisons = new Comparisons(operands, extensions, floats::compare);
    carries =
        new Carries(
            operands,
            Suffixes.settingFlags(Mnemonic.ADD),
            Suffixes.settingFlags(Mnemonic.ADC),
            Suffixes.settingFlags(Mnemonic.SUB),
            Suffixes.settingFlags(Mnemonic.SBC),
            Mnemonic.ADC,
            this::set);
    atomics = new Atomics(operands);
    bulk = new BulkMemory(operands);
  }

  @Override
  protected void selectOwn(Value value) {
    switch (value.op()) {
      case ADD, POINTER_ADD -> {
        if (!carries.addCarry(value) && !arithmetic.accumulate(value, Mnemonic.MULA, false)) {
          arithmetic.sum(value, Alu.ADD);
        }
      }
      case SUBTRACT -> subtract(value);
      case AND -> arithmetic.and(value);
      case NEGATE ->
          operands.emit(
              Mnemonic.RSB, immediate(0), operands.register(value.operand(0)), operands.result());
      case NOT ->
          operands.emit(
              Mnemonic.EOR, immediate(1), operands.register(value.operand(0)), operands.result());
      case BYTE_SWAP ->
          operands.emit(Mnemonic.REV, operands.register(value.operand(0)), operands.result());
      case REVERSE_BITS ->
          operands.emit(Mnemonic.RBIT, operands.register(value.operand(0)), operands.result());
      case SHIFT_LEFT, SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED -> bits.shift(value);
      case ROTATE_LEFT -> bits.rotate(value);
      case TRAILING_ZEROS -> bits.trailingZeros(value);
      case BIT_LENGTH -> bits.bitLength(value);
      case MULTIPLY -> arithmetic.multiply(value, Mnemonic.MUL);
      case MULTIPLY_HIGH_SIGNED, MULTIPLY_HIGH_UNSIGNED -> products.multiplyHigh(value);
      case MULTIPLY_WIDE -> products.multiplyWide(value);
      case DIVIDE_SIGNED, DIVIDE_UNSIGNED, REMAINDER_SIGNED, REMAINDER_UNSIGNED ->
          products.divide(value);
      case ADD_WITH_CARRY, SUBTRACT_WITH_BORROW -> carries.link(value);
      case SELECT -> choose(value);
      case BRANCH -> comparisons.branch(value.operand(0));
      case ATOMIC_LOAD -> atomics.load(value);
      case ATOMIC_STORE -> atomics.store(value);
      case ATOMIC_EXCHANGE, ATOMIC_ADD, ATOMIC_AND, ATOMIC_OR -> atomics.modify(value);
      case ATOMIC_COMPARE_AND_SWAP -> {
        atomics.compareAndSwap(value);
        if (selector.isWanted(value)) {
          set(Condition.EQ, operands.result());
        }
      }
      case PUBLICATION_BARRIER ->
          operands.emit(Mnemonic.DMB, new Argument.Verbatim(new Keyword("MB_ISHST")));
      case PREFETCH, PREFETCH_STREAMED ->
          operands.emit(Mnemonic.PLD, MemoryOperand.at(selector.virtual(value.operand(0)), 0))
                  .access =
              null;
      default -> {
        if (Comparisons.isComparison(value)) {
          set(comparisons.compare(value), operands.result());
        } else {
          floats.select(value);
        }
      }
    }
  }

  @Override
  public void copy(MemoryType contents, MemoryOperand from, MemoryOperand to) {
    bulk.copy(contents, from, to);
  }

  @Override
  protected void zero(MemoryType contents, MemoryOperand place) {
    bulk.zero(contents.size(), place);
  }

  private void subtract(Value value) {
    if (operands.isFlexible(value.operand(0), Alu.SUB)
        && !operands.isFlexible(value.operand(1), Alu.SUB)) {
      operands.emit(
          Mnemonic.RSB,
          operands.source(value.operand(0), Alu.SUB),
          operands.register(value.operand(1)),
          operands.result());
    } else if (!arithmetic.accumulate(value, Mnemonic.MULS, false)) {
      arithmetic.sum(value, Alu.SUB);
    }
  }

  private void choose(Value value) {
    Condition condition = comparisons.test(value.operand(0));
    Source ifTrue = operands.source(value.operand(1), Alu.ORR);
    Binding result = update(selector.virtual(value.operand(2)), selector.virtual(value));
    operands.emit(Suffixes.when(condition, Mnemonic.MOVW), ifTrue, result).readsFlags = true;
  }

  private MachineInstruction set(Condition condition, Binding result) {
    MachineInstruction set =
        operands.expand(
            out -> {
              out.emit(Mnemonic.MOVW, new Immediate(0), out.register(result));
              out.emit(
                  Suffixes.when(condition, Mnemonic.MOVW), new Immediate(1), out.register(result));
            },
            result);
    set.readsFlags = true;
    return set;
  }
}
