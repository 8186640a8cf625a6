package jgo.compile.backend.x86;

import com.google.common.collect.ImmutableList;
import java.util.List;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.x86.Op;
import jgo.arch.x86.Registers;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.RegisterFile;
import org.jspecify.annotations.Nullable;

/**
 * What tells amd64 and 386 apart.
 *
 * @param barrierBuffer where the write barrier returns its room
 * @param goroutine holds g; without it, g is in thread-local storage
 * @param keepsZero whether the scratch register holds zero between transfers and at calls
 */
record Machine(
    Sizes sizes,
    RegisterFile file,
    Register barrierBuffer,
    @Nullable Register goroutine,
    boolean keepsZero) {
  /** The general registers have their machine numbers, and the vector registers follow. */
  static final int AX = 0;

  static final int CX = 1;
  static final int DX = 2;
  static final int SI = 6;
  static final int DI = 7;
  static final int X0 = 16;

  private static final List<Register> REGISTERS =
      ImmutableList.<Register>builder()
          .addAll(Registers.GENERAL)
          .addAll(Registers.XMM.subList(0, X0))
          .build();

  /** It allocates all but SP, BP, R14 and X15. */
  static final Machine AMD64 =
      new Machine(
          new Sizes(8),
          new RegisterFile(
              REGISTERS, 0b1011_1111_1100_1111, 0x7fffL << X0, X0 + 15, Registers.R12.number()),
          Registers.R11,
          Registers.R14,
          true);

  /**
   * It allocates all but SP and X7. The assembler finds a way to the low bytes of BP, SI and DI.
   */
  static final Machine I386 =
      new Machine(
          new Sizes(4),
          new RegisterFile(REGISTERS, 0b1110_1111, 0x7fL << X0, X0 + 7, Registers.AX.number()),
          Registers.DI,
          null,
          false);

  /** Tells whether an address that names a symbol has room for an index. */
  boolean indexesSymbols() {
    return sizes.word() == Integer.BYTES;
  }

  /** Returns a register that is free on entry and carries no argument at a call. */
  Register callTarget() {
    return file.get(file.callTarget);
  }

  Register scratch() {
    return file.get(file.scratch);
  }

  /** Returns a vector register that holds zero until the next transfer. */
  Register zero(Output out) {
    if (!keepsZero) {
      out.emit(Op.XORPS, scratch(), scratch());
    }
    return scratch();
  }

  /** Restores g and the zero register, which code with the stack convention does not keep. */
  void restoreFixedRegisters(Output out) {
    if (goroutine != null) {
      out.emit(Op.XORPS, scratch(), scratch());
      out.emit(sizes.move(), Memory.at(Registers.TLS, 0), goroutine);
    }
  }
}
