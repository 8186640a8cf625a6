package jgo.compile.backend.amd64;

import com.google.common.collect.ImmutableList;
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

/** The registers of amd64, and the moves between them and the frame. */
public final class Amd64Idioms implements Idioms {
  /** The general registers have their machine numbers, and the vector registers follow. */
  static final int AX = 0;

  static final int CX = 1;
  static final int DX = 2;
  static final int SI = 6;
  static final int DI = 7;
  static final int R11 = 11;
  private static final int R12 = 12;
  private static final int X0 = 16;

  /** It can hold a value for a moment, if it is cleared before the next call. */
  private static final int X15 = 31;

  /** All but SP, BP and R14; and all but X15. */
  static final long INTEGERS = 0b1011_1111_1100_1111;

  static final long FLOATS = 0x7fffL << X0;

  static final RegisterFile FILE =
      new RegisterFile(
          ImmutableList.<Register>builder()
              .addAll(Registers.GENERAL)
              .addAll(Registers.XMM.subList(0, X0))
              .build(),
          INTEGERS,
          FLOATS,
          X15,
          R12);

  private static final int BREAKPOINT = 0xcc;

  private Amd64Idioms() {}

  public static Architecture architecture() {
    return new Architecture(FILE, Amd64Patterns::new, new Amd64Idioms(), new Amd64Instructions());
  }

  /** Restores g and the zero register, which code with the stack convention does not keep. */
  static void restoreFixedRegisters(Output out) {
    out.emit(Op.XORPS, Registers.X15, Registers.X15);
    out.emit(Op.MOVQ, Memory.at(Registers.TLS, 0), Registers.R14);
  }

  static void breakpoint(Output out) {
    out.emit(Op.BYTE, new Immediate(BREAKPOINT));
  }

  @Override
  public void enter(Output out, Abi abi) {
    if (abi != Abi.INTERNAL) {
      restoreFixedRegisters(out);
    }
  }

  @Override
  public void zeroOnEntry(Output out, FrameSlot slot) {
    BulkMemory.writeZero(out, out.memory(MemoryOperand.at(slot, 0)), slot.size, Registers.R12);
  }

  @Override
  public FunctionBody.Spill argumentSpill(Scalar type, Register register, int offset) {
    return new FunctionBody.Spill(Sizes.store(type), Sizes.load(type), register, offset);
  }

  @Override
  public void trap(Output out) {
    breakpoint(out);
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
          store(transfer.to, transfer.source), FILE.get(transfer.source), slot(out, transfer.to));
    } else if (from.isConstant && from.address == null && from.bits == (int) from.bits) {
      out.emit(store(transfer.to, AX), new Immediate(from.bits), slot(out, transfer.to));
    } else {
      storeThroughRegister(out, transfer);
    }
    if (transfer.source == X15) {
      out.emit(Op.XORPS, Registers.X15, Registers.X15);
    }
  }

  private static void storeThroughRegister(Output out, Transfer transfer) {
    long spare = transfer.spare & INTEGERS;
    int register = spare == 0 ? AX : RegisterFile.first(spare);
    if (spare == 0) {
      out.emit(Op.PUSHQ, Registers.AX);
    }
    bring(out, transfer, register, false);
    out.emit(store(transfer.to, register), FILE.get(register), slot(out, transfer.to));
    if (spare == 0) {
      out.emit(Op.POPQ, Registers.AX);
    }
  }

  private static void bring(Output out, Transfer transfer, int number, boolean flagsAreLive) {
    Virtual value = transfer.from;
    Register to = FILE.get(number);
    boolean isVector = number >= X0;
    if (transfer.source >= 0) {
      Op move = isVector ? Op.MOVAPS : Sizes.pick(value.type, Op.MOVL, Op.MOVQ);
      out.emit(isVector == transfer.source >= X0 ? move : Op.MOVQ, FILE.get(transfer.source), to);
    } else if (transfer.source == Binding.IN_SLOT) {
      Scalar type = typeInSlot(value, isVector);
      out.emit(Sizes.load(type), slot(out, value), to);
    } else if (value.address != null) {
      out.emit(Op.LEAQ, out.memory(value.address), to);
    } else if (value.bits == 0 && (isVector || !flagsAreLive)) {
      out.emit(isVector ? Op.XORPS : Op.XORL, to, to);
    } else if (isVector) {
      out.emit(Sizes.load(value.type), Memory.at(Floats.data(value.type, value.bits)), to);
    } else {
      out.emit(value.bits >>> Integer.SIZE == 0 ? Op.MOVL : Op.MOVQ, new Immediate(value.bits), to);
    }
  }

  private static Op store(Virtual value, int register) {
    return Sizes.store(typeInSlot(value, register >= X0));
  }

  /** A local slot holds a whole register, so that zeros above a value survive. */
  private static Scalar typeInSlot(Virtual value, boolean inVector) {
    int size = value.slot.isArgument ? value.type.size(Sizes.WORD) : Sizes.WORD;
    if (inVector) {
      return size == Sizes.WORD ? Scalar.F64 : Scalar.F32;
    }
    return Scalar.integer(size);
  }

  private static Memory slot(Output out, Virtual value) {
    return out.memory(MemoryOperand.at(value.slot, 0));
  }
}
