package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.defineEarly;
import static jgo.compile.ssa.Op.CALL;
import static jgo.compile.ssa.Op.CALL_CLOSURE;
import static jgo.compile.ssa.Op.CURRENT_GOROUTINE;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.x86.Condition;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Patterns;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.SymbolName;

/** Hands each operation to the class that selects its kind. */
final class X86Patterns implements Patterns {
  private final Selector selector;
  private final Machine machine;
  private final Sizes sizes;
  private final Operands operands;
  private final Extensions extensions;
  private final Arithmetic arithmetic;
  private final WideArithmetic wide;
  private final Floats floats;
  private final Conditions conditions;
  private final Stores stores;
  private final BulkMemory bulk;

  X86Patterns(Selector selector, Machine machine) {
    this.machine = machine;
    this.sizes = machine.sizes();
    this.selector = selector;
    operands = new Operands(selector, machine);
    extensions = new Extensions(selector, operands);
    arithmetic = new Arithmetic(selector, operands, extensions);
    wide = new WideArithmetic(selector, operands, extensions);
    floats = new Floats(selector, operands);
    conditions = new Conditions(selector, operands, floats);
    stores = new Stores(selector, operands);
    bulk = new BulkMemory(selector, machine);
  }

  @Override
  public void select(Value value) {
    Scalar type = value.type();
    switch (value.op()) {
      case ADD, POINTER_ADD -> {
        if (!wide.addCarry(value)) {
          arithmetic.add(value);
        }
      }
      case SUBTRACT -> arithmetic.subtract(value);
      case MULTIPLY -> arithmetic.multiply(value);
      case NEGATE -> arithmetic.unary(value, sizes.atLeastLong(Op.NEGB, type));
      case COMPLEMENT -> arithmetic.unary(value, sizes.atLeastLong(Op.NOTB, type));
      case BYTE_SWAP -> arithmetic.unary(value, sizes.pick(type, Op.BSWAPL, Op.BSWAPQ));
      case AND -> arithmetic.and(value);
      case OR -> arithmetic.logic(value, Op.ORB, Op.BTSQ, 0);
      case XOR -> arithmetic.logic(value, Op.XORB, Op.BTCQ, 0);
      case SHIFT_LEFT -> arithmetic.shift(value, Op.SHLB);
      case SHIFT_RIGHT_SIGNED -> arithmetic.shift(value, Op.SARB);
      case SHIFT_RIGHT_UNSIGNED -> arithmetic.shift(value, Op.SHRB);
      case ROTATE_LEFT -> arithmetic.shift(value, Op.ROLB);
      case TRAILING_ZEROS -> arithmetic.trailingZeros(value);
      case BIT_LENGTH -> arithmetic.bitLength(value);
      case POPULATION_COUNT -> {
        Op op = sizes.pick(value.operand(0).type(), Op.POPCNTL, Op.POPCNTQ);
        selector.emit(op, operands.readable(value.operand(0)), operands.result());
      }
      case SIGN_EXTEND, ZERO_EXTEND -> extensions.select(value);
      case MULTIPLY_HIGH_SIGNED -> wide.multiplyHigh(value, true);
      case MULTIPLY_HIGH_UNSIGNED -> wide.multiplyHigh(value, false);
      case DIVIDE_SIGNED -> wide.divide(value, true, false);
      case DIVIDE_UNSIGNED -> wide.divide(value, false, false);
      case REMAINDER_SIGNED -> wide.divide(value, true, true);
      case REMAINDER_UNSIGNED -> wide.divide(value, false, true);
      case ADD_WITH_CARRY -> wide.withCarry(value, Op.ADDB, Op.ADCB);
      case SUBTRACT_WITH_BORROW -> wide.withCarry(value, Op.SUBB, Op.SBBB);
      case MULTIPLY_WIDE -> wide.multiplyWide(value);
      case DIVIDE_WIDE -> wide.divideWide(value);
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, BELOW, BELOW_OR_EQUAL ->
          conditions.materialize(value);
      case FLOAT_EQUAL, FLOAT_NOT_EQUAL, FLOAT_LESS, FLOAT_LESS_OR_EQUAL ->
          conditions.materialize(value);
      case NOT -> conditions.not(value);
      case SELECT -> conditions.select(value);
      case BRANCH -> conditions.branch(value);
      case JUMP_TABLE -> jumpTable((Value.JumpTable) value);
      case UNREACHABLE -> selector.expand(X86Idioms::breakpoint);
      default -> selectMemory(value);
    }
  }

  private void selectMemory(Value value) {
    switch (value.op()) {
      case LOAD -> load(value.type(), operands.accessed(value), selector.virtual(value));
      case STORE -> stores.select((Value.Access) value);
      case MOVE ->
          copy(
              ((Value.Bulk) value).contents,
              address(value.operand(1), 0),
              address(value.operand(0), 0));
      case ZERO -> bulk.zero(((Value.Bulk) value).contents.size(), address(value.operand(0), 0));
      case VECTOR_LOOP -> new Vectors(selector, (Value.VectorLoop) value).select(selector);
      case NIL_CHECK -> checkNil(value.operand(0));
      case BOUNDS_CHECK -> new BoundsChecks(selector, operands).select((Value.BoundsCheck) value);
      case ATOMIC_LOAD -> load(value.type(), address(value.operand(0), 0), selector.virtual(value));
      case ATOMIC_STORE, ATOMIC_EXCHANGE -> stores.exchange(value, Op.XCHGB);
      case ATOMIC_ADD -> stores.exchange(value, Op.XADDB);
      case ATOMIC_AND -> stores.atomicLogic(value, Op.ANDB);
      case ATOMIC_OR -> stores.atomicLogic(value, Op.ORB);
      case ATOMIC_COMPARE_AND_SWAP -> {
        stores.compareAndSwap(value);
        if (selector.isWanted(value)) {
          conditions.set(Condition.EQUAL);
        }
      }
      case PUBLICATION_BARRIER -> {
        // The processor keeps stores in order.
      }
      case PREFETCH -> selector.emit(Op.PREFETCHT0, address(value.operand(0), 0)).access = null;
      case PREFETCH_STREAMED ->
          selector.emit(Op.PREFETCHNTA, address(value.operand(0), 0)).access = null;
      case CURRENT_GOROUTINE ->
          selector.emit(
              sizes.move(),
              new Argument.Verbatim(
                  machine.goroutine() == null ? Memory.at(Registers.TLS, 0) : machine.goroutine()),
              operands.result());
      case CALLER_PC ->
          selector.emit(
              sizes.move(), MemoryOperand.at(Register.ARGUMENTS, -sizes.word()), operands.result());
      case CALLER_SP ->
          selector.emit(
              sizes.loadAddress(), MemoryOperand.at(Register.ARGUMENTS, 0), operands.result());
      default -> floats.select(value);
    }
  }

  @Override
  public Value carrier(Value value) {
    return Extensions.carrier(value);
  }

  @Override
  public MemoryOperand address(Value address, long offset) {
    return operands.address(address, offset);
  }

  @Override
  public void load(Scalar type, MemoryOperand from, Virtual to) {
    selector.emit(sizes.load(type), from, define(to)).keepsFlags = true;
  }

  @Override
  public void store(Value value, MemoryOperand to) {
    stores.store(value, to);
  }

  @Override
  public void copy(MemoryType contents, MemoryOperand from, MemoryOperand to) {
    bulk.copy(contents.size(), from, to);
  }

  @Override
  public MachineInstruction.Expansion call(Value.Call call) {
    if (call.op() != CALL) {
      Operand target =
          call.op() == CALL_CLOSURE ? Memory.at(Registers.DX, 0) : machine.callTarget();
      return out -> out.emit(Pseudo.CALL, target);
    }
    SymbolName callee = call.callee.symbol();
    return out -> {
      out.emit(Pseudo.CALL, Memory.at(callee));
      if (callee.abi() != Abi.INTERNAL) {
        machine.restoreFixedRegisters(out);
      }
    };
  }

  private void checkNil(Value pointer) {
    if (selector.fixedAddress(pointer) == null && pointer.op() != CURRENT_GOROUTINE) {
      MemoryOperand target = MemoryOperand.at(selector.virtual(pointer), 0);
      selector.emit(Op.TESTB, new Argument.Verbatim(Registers.AX), target).kind =
          MachineInstruction.Kind.NIL_CHECK;
    }
  }

  private void jumpTable(Value.JumpTable jump) {
    Binding index = operands.register(jump.operand(0));
    Binding table = defineEarly(selector.temporary(sizes.wordType()));
    selector.expand(
        out -> {
          List<Label> targets = new ArrayList<>(jump.targets.length);
          for (int successor : jump.targets) {
            targets.add(out.successor(successor));
          }
          out.emit(sizes.loadAddress(), Memory.at(out.jumpTable(targets)), out.register(table));
          out.emit(
              Pseudo.JMP,
              Memory.indexed(out.register(table), out.register(index), sizes.word(), 0));
        },
        index,
        table);
  }
}
