package jgo.compile.backend.risc;

import jgo.arch.Constants;
import jgo.arch.FunctionBody;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.FloatImmediate;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.compile.backend.emit.Idioms;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.Scalar;
import jgo.objfile.goobj.Abi;

/** The moves between registers and the frame, which never change the flags. */
public abstract class RiscIdioms implements Idioms {
  private final Machine machine;

  private final Register integerRelay;
  private final Register floatRelay;

  /** The relays take values from one slot to another. They are not the file's scratch registers. */
  protected RiscIdioms(Machine machine, Register integerRelay, Register floatRelay) {
    this.machine = machine;
    this.integerRelay = integerRelay;
    this.floatRelay = floatRelay;
  }

  /** The goroutine's register is the same in both conventions. */
  @Override
  public final void enter(Output out, Abi abi) {}

  @Override
  public final FunctionBody.Spill argumentSpill(Scalar type, Register register, int offset) {
    return new FunctionBody.Spill(machine.move(type), machine.move(type), register, offset);
  }

  @Override
  public final void trap(Output out) {
    out.emit(Pseudo.UNDEF);
  }

  @Override
  public final void alignLoop(Output out, boolean fallenInto) {}

  @Override
  public final void transfer(Output out, Transfer transfer, boolean flagsAreLive) {
    RegisterFile file = machine.file();
    Virtual from = transfer.from;
    if (transfer.destination >= 0) {
      bring(out, transfer, file.get(transfer.destination));
      return;
    }
    Register through;
    if (transfer.source >= 0) {
      through = file.get(transfer.source);
    } else if (from.isConstant
        && from.address == null
        && from.bits == 0
        && machine.zero() instanceof Register zero) {
      through = zero;
    } else {
      long spare = transfer.spare & file.classOf(from);
      through =
          spare != 0
              ? file.get(RegisterFile.first(spare))
              : from.type.isFloat() ? floatRelay : integerRelay;
      bring(out, transfer, through);
    }
    out.emit(machine.move(typeInSlot(transfer.to, through)), through, slot(out, transfer.to));
  }

  private void bring(Output out, Transfer transfer, Register to) {
    Virtual value = transfer.from;
    boolean isFloat = isFloat(to);
    if (transfer.source >= 0) {
      Register from = machine.file().get(transfer.source);
      out.emit(isFloat ? machine.move(Scalar.F64) : machine.moveWord(), from, to);
    } else if (transfer.source == Binding.IN_SLOT) {
      out.emit(machine.move(typeInSlot(value, to)), slot(out, value), to);
    } else if (value.address != null) {
      out.emit(machine.moveWord(), new Address(out.memory(value.address)), to);
    } else if (isFloat) {
      out.emit(machine.move(value.type), floatConstant(value), to);
    } else {
      out.emit(
          value.bits >>> Integer.SIZE == 0 ? machine.move(Scalar.I32) : machine.moveWord(),
          new Immediate(value.bits),
          to);
    }
  }

  /** Widening a NaN would change its bits, so that is read from memory. */
  private static Operand floatConstant(Virtual value) {
    if (value.type == Scalar.F64) {
      return new FloatImmediate(Double.longBitsToDouble(value.bits));
    }
    float single = Float.intBitsToFloat((int) value.bits);
    return Float.isNaN(single) ? Memory.at(Constants.float32(single)) : new FloatImmediate(single);
  }

  private boolean isFloat(Register register) {
    return register.bank() == floatRelay.bank();
  }

  /** A local slot holds a whole register, so that zeros above a value survive. */
  private Scalar typeInSlot(Virtual value, Register register) {
    if (isFloat(register)) {
      return value.type;
    }
    int size = value.type.size(machine.wordSize());
    return Scalar.integer(value.slot.isArgument ? size : Math.max(size, machine.wordSize()));
  }

  private static Memory slot(Output out, Virtual value) {
    return out.memory(MemoryOperand.at(value.slot, 0));
  }
}
