package jgo.compile.backend.arm64;

import static jgo.arch.arm64.Registers.GOROUTINE;
import static jgo.arch.arm64.Registers.ZR;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Register;
import jgo.arch.arm64.Immediates;
import jgo.arch.arm64.Mnemonic;
import jgo.arch.arm64.Registers;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.risc.Alu;
import jgo.compile.backend.risc.Machine;
import jgo.compile.ssa.Scalar;

/** The registers of arm64, and its instructions for the rules that it shares with arm. */
final class Arm64Machine implements Machine {
  private static final int F0 = 32;
  private static final int REPORTED_REGISTERS = 16;

  /** No value is allocated to these. A trampoline may change the first two. */
  static final Register R16 = Registers.GENERAL.get(16);

  static final Register SCRATCH = Registers.GENERAL.get(17);
  static final Register F30 = Registers.FLOAT.get(30);
  static final Register F31 = Registers.FLOAT.get(31);

  /** R0 to R15 and R19 to R26. The operating system may own R18. */
  private static final long INTEGERS = 0x07f8ffffL;

  private static final long FLOATS = 0x3fffffffL << F0;
  private static final RegisterFile FILE =
      new RegisterFile(
          ImmutableList.<Register>builder()
              .addAll(Registers.GENERAL)
              .addAll(Registers.FLOAT)
              .build(),
          INTEGERS,
          FLOATS,
          SCRATCH.number(),
          F0 + F30.number(),
          20);
  private static final List<Mnemonic> OPERATIONS =
      Arrays.stream(Alu.values()).map(each -> Mnemonic.valueOf(each.name())).toList();

  /** Tells whether a type needs the 64-bit form of an instruction. */
  static boolean wide(Scalar type) {
    return type.size(Long.BYTES) == Long.BYTES;
  }

  @Override
  public RegisterFile file() {
    return FILE;
  }

  @Override
  public Scalar word() {
    return Scalar.I64;
  }

  @Override
  public Register goroutine() {
    return GOROUTINE;
  }

  @Override
  public Register closure() {
    return Registers.GENERAL.get(26);
  }

  @Override
  public Register zero() {
    return ZR;
  }

  @Override
  public Register barrierBuffer() {
    return Registers.GENERAL.get(25);
  }

  @Override
  public long barrierClobbers() {
    return FLOATS | 1L << barrierBuffer().number();
  }

  @Override
  public Opcode opcode(Alu operation, Scalar type) {
    return OPERATIONS.get(operation.ordinal()).sized(wide(type));
  }

  @Override
  public boolean holds(Alu operation, long constant, Scalar type) {
    return switch (operation) {
      case ADD, SUB, CMP, CMN -> Immediates.isAddend(constant);
      case AND, ORR, EOR, BIC, TST -> Immediates.isMask(constant, wide(type));
      case MVN -> false;
    };
  }

  @Override
  public boolean extendsOperands() {
    return true;
  }

  @Override
  public Opcode move(Scalar type) {
    return switch (type) {
      case I8 -> Mnemonic.MOVBU;
      case I16 -> Mnemonic.MOVHU;
      default -> (type.isFloat() ? Mnemonic.FMOVD : Mnemonic.MOVD).sized(wide(type));
    };
  }

  @Override
  public Opcode signedMove(Scalar type) {
    return type == Scalar.I8 ? Mnemonic.MOVB : type == Scalar.I16 ? Mnemonic.MOVH : Mnemonic.MOVW;
  }

  @Override
  public Operand extensible(Register register) {
    return register;
  }

  @Override
  public boolean indexes(Scalar type, boolean signed, int shift) {
    return shift == 0 || 1 << shift == type.size(Long.BYTES);
  }

  @Override
  public Opcode readReturnAddress() {
    return Mnemonic.GETCALLERPC;
  }

  @Override
  public boolean isReported(Register register) {
    return register.number() < REPORTED_REGISTERS;
  }

  @Override
  public void branchOnZero(Output out, Register register, boolean ifZero, Label target) {
    out.emit(ifZero ? Mnemonic.CBZ : Mnemonic.CBNZ, register, target);
  }
}
