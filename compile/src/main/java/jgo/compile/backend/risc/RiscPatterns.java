package jgo.compile.backend.risc;

import static jgo.compile.backend.machine.Binding.define;

import java.util.Arrays;
import java.util.List;
import jgo.arch.Label;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.backend.select.Patterns;
import jgo.compile.backend.select.Selector;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Selects what arm and arm64 do alike, and leaves the rest to a subclass. */
public abstract class RiscPatterns implements Patterns {
  protected final Selector selector;
  protected final Operands operands;
  protected final Extensions extensions;
  protected final Arithmetic arithmetic;
  private final Machine machine;
  private final Stores stores;

  protected RiscPatterns(Selector selector, Machine machine) {
    this.selector = selector;
    this.machine = machine;
    operands = new Operands(selector, machine);
    extensions = new Extensions(operands);
    arithmetic = new Arithmetic(operands);
    stores = new Stores(operands);
  }

  /** Selects an operation that the processors do differently. */
  protected abstract void selectOwn(Value value);

  protected abstract void zero(MemoryType contents, MemoryOperand place);

  @Override
  public final void select(Value value) {
    switch (value.op()) {
      case OR -> arithmetic.binary(value, Alu.ORR, true);
      case XOR -> arithmetic.binary(value, Alu.EOR, true);
      case COMPLEMENT -> arithmetic.complement(value);
      case SIGN_EXTEND, ZERO_EXTEND -> extensions.select(value);
      case LOAD -> load(value.type(), operands.accessed(value, false), selector.virtual(value));
      case STORE -> stores.select((Value.Access) value);
      case MOVE ->
          copy(
              ((Value.Bulk) value).contents,
              address(value.operand(1), 0),
              address(value.operand(0), 0));
      case ZERO -> zero(((Value.Bulk) value).contents, address(value.operand(0), 0));
      case NIL_CHECK -> checkNil(value.operand(0));
      case BOUNDS_CHECK -> new BoundsChecks(operands).select((Value.BoundsCheck) value);
      case CURRENT_GOROUTINE ->
          operands.emit(
              machine.moveWord(), new Argument.Verbatim(machine.goroutine()), operands.result());
      case CALLER_PC -> operands.emit(machine.readReturnAddress(), operands.result());
      case CALLER_SP -> {
        Address belowArguments = new Address(Memory.at(Register.ARGUMENTS, -machine.wordSize()));
        operands.emit(machine.moveWord(), new Argument.Verbatim(belowArguments), operands.result());
      }
      case JUMP_TABLE -> jumpTable((Value.JumpTable) value);
      case UNREACHABLE -> selector.emit(Pseudo.UNDEF);
      default -> selectOwn(value);
    }
  }

  @Override
  public final Value carrier(Value value) {
    return Extensions.carrier(value);
  }

  @Override
  public final MemoryOperand address(Value address, long offset) {
    return operands.address(address, offset);
  }

  @Override
  public final void load(Scalar type, MemoryOperand from, Virtual to) {
    operands.emit(machine.move(type), from, define(to));
  }

  @Override
  public final void store(Value value, MemoryOperand to) {
    stores.store(value, to);
  }

  @Override
  public final MachineInstruction.Expansion call(Value.Call call) {
    Memory code =
        call.op() == Op.CALL
            ? Memory.at(call.callee.symbol())
            : Memory.at(machine.file().get(machine.file().callTarget), 0);
    return out -> {
      if (call.op() == Op.CALL_CLOSURE) {
        out.emit(machine.moveWord(), Memory.at(machine.closure(), 0), code.base());
      }
      out.emit(Pseudo.CALL, code);
    };
  }

  private void checkNil(Value pointer) {
    if (selector.fixedAddress(pointer) == null && pointer.op() != Op.CURRENT_GOROUTINE) {
      MemoryOperand target = MemoryOperand.at(selector.virtual(pointer), 0);
      operands.emit(machine.move(Scalar.I8), target, new Argument.Verbatim(machine.scratch()))
              .kind =
          MachineInstruction.Kind.NIL_CHECK;
    }
  }

  private void jumpTable(Value.JumpTable jump) {
    Binding index = operands.register(jump.operand(0));
    Register scratch = machine.scratch();
    selector.expand(
        out -> {
          List<Label> targets = Arrays.stream(jump.targets).mapToObj(out::successor).toList();
          out.emit(machine.moveWord(), new Address(Memory.at(out.jumpTable(targets))), scratch);
          out.emit(
              machine.moveWord(),
              Memory.indexed(scratch, out.register(index), machine.wordSize(), 0),
              scratch);
          out.emit(Pseudo.JMP, Memory.at(scratch, 0));
        },
        index);
  }
}
