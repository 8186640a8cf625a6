package jgo.compile.backend.arm;

import static jgo.arch.arm.Registers.GOROUTINE;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import jgo.arch.Label;
import jgo.arch.Modifier;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.Shifted;
import jgo.arch.arm.Immediates;
import jgo.arch.arm.Mnemonic;
import jgo.arch.arm.Registers;
import jgo.arch.risc.Condition;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.risc.Alu;
import jgo.compile.backend.risc.Machine;
import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/** The registers of arm, and its instructions for the rules that it shares with arm64. */
final class ArmMachine implements Machine {
  private static final int F0 = 16;

  /** No value is allocated to R12, F14, or the assembler's two. */
  static final Register SCRATCH = Registers.GENERAL.get(12);

  private static final long INTEGERS = 0x3ff;
  private static final long FLOATS = 0x3fffL << F0;
  private static final RegisterFile FILE =
      new RegisterFile(
          ImmutableList.<Register>builder()
              .addAll(Registers.GENERAL)
              .addAll(Registers.FLOAT)
              .build(),
          INTEGERS,
          FLOATS,
          SCRATCH.number(),
          F0 + 14,
          0);
  private static final List<Mnemonic> OPERATIONS =
      Arrays.stream(Alu.values()).map(each -> Mnemonic.valueOf(each.name())).toList();

  @Override
  public RegisterFile file() {
    return FILE;
  }

  @Override
  public Scalar word() {
    return Scalar.I32;
  }

  @Override
  public Register goroutine() {
    return GOROUTINE;
  }

  @Override
  public Register closure() {
    return Registers.GENERAL.get(7);
  }

  @Override
  public @Nullable Register zero() {
    return null;
  }

  @Override
  public Register barrierBuffer() {
    return Registers.GENERAL.get(8);
  }

  @Override
  public long barrierClobbers() {
    return FLOATS | 1L << barrierBuffer().number();
  }

  @Override
  public Opcode opcode(Alu operation, Scalar type) {
    return OPERATIONS.get(operation.ordinal());
  }

  @Override
  public boolean holds(Alu operation, long constant, Scalar type) {
    return Immediates.fits(constant);
  }

  @Override
  public boolean extendsOperands() {
    return false;
  }

  @Override
  public Opcode move(Scalar type) {
    return switch (type) {
      case I8 -> Mnemonic.MOVBU;
      case I16 -> Mnemonic.MOVHU;
      case F32 -> Mnemonic.MOVF;
      case F64 -> Mnemonic.MOVD;
      default -> Mnemonic.MOVW;
    };
  }

  @Override
  public Opcode signedMove(Scalar type) {
    return type == Scalar.I8 ? Mnemonic.MOVBS : Mnemonic.MOVHS;
  }

  /** Only the form with a rotation is one instruction. */
  @Override
  public Operand extensible(Register register) {
    return new Shifted(register, Modifier.ROTATE, 0);
  }

  @Override
  public boolean indexes(Scalar type, boolean signed, int shift) {
    return !type.isFloat() && (shift == 0 || (type != Scalar.I16 && !signed));
  }

  @Override
  public Opcode readReturnAddress() {
    return Mnemonic.GETCALLERPC;
  }

  @Override
  public boolean isReported(Register register) {
    return true;
  }

  @Override
  public void branchOnZero(Output out, Register register, boolean ifZero, Label target) {
    out.emit(Mnemonic.CMP, new Immediate(0), register);
    out.emit((ifZero ? Condition.EQ : Condition.NE).branch(), target);
  }
}
