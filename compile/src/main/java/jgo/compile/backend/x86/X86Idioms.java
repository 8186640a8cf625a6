package jgo.compile.backend.x86;

import java.util.function.IntConsumer;
import jgo.arch.FunctionBody;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.Architecture;
import jgo.compile.backend.emit.Idioms;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.Scalar;
import jgo.objfile.goobj.Abi;

/** The moves between x86's registers and the frame. */
public final class X86Idioms implements Idioms {
  private static final int NO_OPERATION = 0x90;
  private static final int BREAKPOINT = 0xcc;

  private final Machine machine;
  private final Sizes sizes;
  private final RegisterFile file;

  private X86Idioms(Machine machine) {
    this.machine = machine;
    this.sizes = machine.sizes();
    this.file = machine.file();
  }

  public static Architecture architecture(int wordSize, int level) {
    Machine machine = wordSize == Long.BYTES ? Machine.AMD64 : Machine.I386;
    return new Architecture(
        machine.file(),
        selector -> new X86Patterns(selector, machine),
        new X86Idioms(machine),
        new X86Instructions(wordSize, level));
  }

  static void breakpoint(Output out) {
    out.emit(Op.BYTE, new Immediate(BREAKPOINT));
  }

  @Override
  public void enter(Output out, Abi abi) {
    if (abi != Abi.INTERNAL) {
      machine.restoreFixedRegisters(out);
    }
  }

  @Override
  public void zeroOnEntry(Output out, FrameSlot slot) {
    BulkMemory.writeZero(
        out, machine, out.memory(MemoryOperand.at(slot, 0)), slot.size, machine.callTarget());
  }

  @Override
  public FunctionBody.Spill argumentSpill(Scalar type, Register register, int offset) {
    return new FunctionBody.Spill(sizes.store(type), sizes.load(type), register, offset);
  }

  @Override
  public void trap(Output out) {
    breakpoint(out);
  }

  @Override
  public void idle(Output out) {
    out.emit(Op.BYTE, new Immediate(NO_OPERATION));
  }

  @Override
  public void alignLoop(Output out, boolean fallenInto) {
    out.emit(Pseudo.PCALIGNMAX, new Immediate(32), new Immediate(fallenInto ? 9 : 23));
  }

  @Override
  public void transfer(Output out, Transfer transfer, boolean flagsAreLive) {
    Virtual from = transfer.from;
    if (transfer.destination >= 0) {
      bring(out, transfer, transfer.destination, flagsAreLive);
    } else if (transfer.source >= 0) {
      out.emit(
          store(transfer.to, transfer.source),
          file.get(transfer.source),
          slot(out, transfer.to, 0));
    } else if (from.type.size(sizes.word()) > sizes.word()) {
      storeHalves(out, transfer);
    } else if (from.isConstant && from.address == null && from.bits == (int) from.bits) {
      out.emit(store(transfer.to, Machine.AX), new Immediate(from.bits), slot(out, transfer.to, 0));
    } else {
      borrowing(
          out,
          transfer,
          register -> {
            bring(out, transfer, register, false);
            out.emit(store(transfer.to, register), file.get(register), slot(out, transfer.to, 0));
          });
    }
    if (transfer.source == file.scratch && machine.keepsZero()) {
      out.emit(Op.XORPS, machine.scratch(), machine.scratch());
    }
  }

  /** Fills the slot of a float that is wider than a general register. */
  private void storeHalves(Output out, Transfer transfer) {
    Virtual from = transfer.from;
    if (from.isConstant) {
      out.emit(Op.MOVL, new Immediate((int) from.bits), slot(out, transfer.to, 0));
      out.emit(
          Op.MOVL, new Immediate(from.bits >> Integer.SIZE), slot(out, transfer.to, Integer.BYTES));
      return;
    }
    borrowing(
        out,
        transfer,
        register -> {
          for (int offset = 0; offset < Long.BYTES; offset += Integer.BYTES) {
            out.emit(Op.MOVL, slot(out, from, offset), file.get(register));
            out.emit(Op.MOVL, file.get(register), slot(out, transfer.to, offset));
          }
        });
  }

  /** Writes some code that needs a general register. */
  private void borrowing(Output out, Transfer transfer, IntConsumer code) {
    long spare = transfer.spare & file.integers;
    if (spare == 0) {
      out.emit(sizes.push(), Registers.AX);
      code.accept(Machine.AX);
      out.emit(sizes.pop(), Registers.AX);
    } else {
      code.accept(RegisterFile.first(spare));
    }
  }

  private void bring(Output out, Transfer transfer, int number, boolean flagsAreLive) {
    Virtual value = transfer.from;
    Register to = file.get(number);
    boolean isVector = number >= Machine.X0;
    if (transfer.source >= 0) {
      Op move = isVector ? Op.MOVAPS : sizes.pick(value.type, Op.MOVL, Op.MOVQ);
      out.emit(
          isVector == transfer.source >= Machine.X0 ? move : sizes.move(),
          file.get(transfer.source),
          to);
    } else if (transfer.source == Binding.IN_SLOT) {
      out.emit(sizes.load(typeInSlot(value, isVector)), slot(out, value, 0), to);
    } else if (value.address != null) {
      out.emit(sizes.loadAddress(), out.memory(value.address), to);
    } else if (value.bits == 0 && (isVector || !flagsAreLive)) {
      out.emit(isVector ? Op.XORPS : Op.XORL, to, to);
    } else if (isVector) {
      out.emit(sizes.load(value.type), Memory.at(Floats.data(value.type, value.bits)), to);
    } else {
      out.emit(
          value.bits >>> Integer.SIZE == 0 ? Op.MOVL : sizes.move(), new Immediate(value.bits), to);
    }
  }

  private Op store(Virtual value, int register) {
    return sizes.store(typeInSlot(value, register >= Machine.X0));
  }

  /** A local slot holds a whole register, so that zeros above a value survive. */
  private Scalar typeInSlot(Virtual value, boolean inVector) {
    int size = Math.max(value.type.size(sizes.word()), value.slot.isArgument ? 0 : sizes.word());
    if (inVector) {
      return size == Long.BYTES ? Scalar.F64 : Scalar.F32;
    }
    return Scalar.integer(size);
  }

  private static Memory slot(Output out, Virtual value, int offset) {
    return out.memory(MemoryOperand.at(value.slot, offset));
  }
}
