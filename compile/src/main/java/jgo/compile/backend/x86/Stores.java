package jgo.compile.backend.x86;

import static jgo.compile.backend.machine.Binding.define;
import static jgo.compile.backend.machine.Binding.update;
import static jgo.compile.backend.machine.Binding.use;
import static jgo.compile.ssa.Op.BIT_CAST;
import static jgo.compile.ssa.Op.LOAD;
import static jgo.compile.ssa.Op.STORE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import jgo.arch.x86.Op;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.select.StoreRuns;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects stores: plain ones, updates in place, atomic ones, and runs behind a write barrier. */
final class Stores {

  /** The barrier keeps some registers for itself. */
  private static final int SPARED_REGISTERS = 3;

  private final Selector selector;
  private final Operands operands;
  private final Sizes sizes;

  /** The stores that were selected together with a later one. */
  private final BitSet taken = new BitSet();

  Stores(Selector selector, Operands operands) {
    this.selector = selector;
    this.operands = operands;
    this.sizes = operands.sizes;
  }

  void select(Value.Access store) {
    if (taken.get(store.id())) {
      return;
    }
    if (store.needsBarrier) {
      int mostRegisters = Long.bitCount(operands.machine.file().integers) - SPARED_REGISTERS;
      storeBehindBarrier(StoreRuns.endingAt(selector, store, mostRegisters));
    } else if (!updateInPlace(store) && !clearPair(store)) {
      store(store.operand(1), operands.accessed(store));
    }
  }

  void store(Value value, MemoryOperand to) {
    Value stored = value.op() == BIT_CAST ? value.operand(0) : value;
    Scalar type = stored.type();
    if (Operands.isImmediate(stored) && type.size(sizes.word()) <= sizes.word()) {
      Argument constant = Argument.immediate(Operands.bits(stored));
      selector.emit(sizes.exact(Op.MOVB, type), constant, to).keepsFlags = true;
    } else {
      selector.emit(sizes.store(type), operands.register(stored), to).keepsFlags = true;
    }
  }

  /** Selects XCHG or XADD, which leave the old contents in their register. */
  void exchange(Value value, Op family) {
    Scalar type = value.operand(1).type();
    Virtual old = value.type() == Scalar.VOID ? selector.temporary(type) : selector.virtual(value);
    Binding register = update(selector.virtual(value.operand(1)), old);
    atomic(value, sizes.exact(family, type), family != Op.XCHGB, register);
  }

  void atomicLogic(Value value, Op family) {
    Value operand = value.operand(1);
    Argument source =
        Operands.isImmediate(operand)
            ? Argument.immediate(Operands.bits(operand))
            : operands.register(operand);
    atomic(value, sizes.exact(family, operand.type()), true, source);
  }

  /** Leaves the outcome in the flags. */
  void compareAndSwap(Value value) {
    Scalar type = value.operand(1).type();
    atomic(
        value,
        sizes.exact(Op.CMPXCHGB, type),
        true,
        operands.register(value.operand(2)),
        use(selector.virtual(value.operand(1)), Machine.AX),
        define(selector.temporary(type), Machine.AX));
  }

  /** The first argument is the instruction's source; any others are implicit. */
  private void atomic(Value value, Op op, boolean locks, Argument... arguments) {
    MemoryOperand memory = operands.address(value.operand(0), 0);
    Argument[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = memory;
    MachineInstruction.Expansion code =
        out -> {
          if (locks) {
            out.emit(Op.LOCK);
          }
          out.emit(op, out.operand(arguments[0]), out.memory(memory));
        };
    selector.expand(code, all).access = memory;
  }

  private boolean updateInPlace(Value.Access store) {
    Value result = store.operand(1);
    Op family =
        switch (result.op()) {
          case ADD -> Op.ADDB;
          case SUBTRACT -> Op.SUBB;
          case AND -> Op.ANDB;
          case OR -> Op.ORB;
          case XOR -> Op.XORB;
          default -> null;
        };
    if (family == null || !selector.usage.hasOneUse(result)) {
      return false;
    }
    for (int i = 0; i < (family == Op.SUBB ? 1 : 2); i++) {
      if (readsSamePlace(result.operand(i), store)) {
        Value other = result.operand(1 - i);
        Argument source =
            Operands.isImmediate(other)
                ? Argument.immediate(Operands.bits(other))
                : operands.register(other);
        selector.emit(sizes.exact(family, result.type()), source, operands.accessed(store));
        return true;
      }
    }
    return false;
  }

  private boolean readsSamePlace(Value value, Value.Access store) {
    return value.op() == LOAD
        && value.operand(0) == store.operand(0)
        && ((Value.Access) value).offset == store.offset
        && selector.usage.hasOneUse(value)
        && selector.usage.noWriteBetween(value, store);
  }

  /** Two adjacent words are cleared by one vector store. */
  private boolean clearPair(Value.Access store) {
    if (!operands.machine.keepsZero()
        || !clearsWord(store)
        || !(selector.beforeRoot(1) instanceof Value.Access other)
        || !clearsWord(other)
        || other.operand(0) != store.operand(0)
        || Math.abs(other.offset - store.offset) != sizes.word()) {
      return false;
    }
    taken.set(other.id());
    MemoryOperand pair = operands.accessed(other.offset < store.offset ? other : store);
    selector.emit(Op.MOVUPS, new Argument.Verbatim(operands.machine.scratch()), pair);
    return true;
  }

  private boolean clearsWord(Value.Access access) {
    return access.op() == STORE
        && !access.needsBarrier
        && access.operand(1).isLiteral(0)
        && sizes.isWide(access.operand(1).type());
  }

  private void storeBehindBarrier(List<Value.Access> run) {
    run.forEach(store -> taken.set(store.id()));
    List<Argument> shown = StoreRuns.shown(selector, run, operands::accessed);
    WriteBarrier barrier = new WriteBarrier(selector, operands.machine, shown);
    for (Value.Access store : run) {
      store(store.operand(1), operands.accessed(store));
    }
    barrier.end(selector);
  }
}
