package jgo.arch.x86;

import java.util.List;
import java.util.Set;
import jgo.arch.Instruction;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import org.jspecify.annotations.Nullable;

/**
 * In 32-bit mode BP, SI and DI have no low byte. An instruction that needs one runs between two
 * exchanges with a register that has.
 */
final class ByteRegisters {
  private static final List<Register> PARTNERS =
      List.of(Registers.AX, Registers.BX, Registers.CX, Registers.DX);

  /** gc's assembler exchanges for these too, and assembly may count on the size of its code. */
  private static final Set<Opcode> TAKEN_FOR_BYTES = Set.of(Op.NOTW, Op.NOTL, Op.NEGW, Op.NEGL);

  private ByteRegisters() {}

  /** Returns the register whose missing byte an instruction needs, if there is one. */
  static @Nullable Register lacking(Instruction instruction, Fields fields, boolean handwritten) {
    if (handwritten
        && TAKEN_FOR_BYTES.contains(instruction.opcode())
        && fields.memory == null
        && fields.rm >= Registers.BP.number()) {
      return Registers.GENERAL.get(fields.rm);
    }
    return fields.needsRex;
  }

  /** Returns the three instructions that stand for one which uses the low byte of a register. */
  static List<Instruction> exchanging(Instruction instruction, Register byteless) {
    Register partner = partner(instruction);
    Operand[] renamed = instruction.operands().clone();
    for (int i = 0; i < renamed.length; i++) {
      if (renamed[i] instanceof Register register) {
        renamed[i] = rename(register, byteless, partner);
      } else if (renamed[i] instanceof Memory memory) {
        renamed[i] =
            new Memory(
                rename(memory.base(), byteless, partner),
                rename(memory.index(), byteless, partner),
                memory.scale(),
                memory.offset(),
                memory.symbol());
      }
    }
    Instruction exchange =
        instruction.with(Op.XCHGL, partner, Registers.GENERAL.get(byteless.number()));
    return List.of(exchange, instruction.with(instruction.opcode(), renamed), exchange);
  }

  private static Register partner(Instruction instruction) {
    // Multiplication, division and CMPXCHG use AX without naming it.
    boolean sparesAccumulator =
        instruction.operands().length == 1 || instruction.opcode() == Op.CMPXCHGB;
    for (Register candidate : PARTNERS) {
      if (!(candidate == Registers.AX && sparesAccumulator) && !uses(instruction, candidate)) {
        return candidate;
      }
    }
    throw instruction.error("no register with a low byte is free");
  }

  private static boolean uses(Instruction instruction, Register candidate) {
    for (Operand operand : instruction.operands()) {
      if (operand instanceof Register register
          ? isPartOf(register, candidate)
          : operand instanceof Memory memory
              && (memory.base() == candidate || memory.index() == candidate)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Register rename(
      @Nullable Register register, Register from, Register to) {
    return register != null && isPartOf(register, from) ? to : register;
  }

  private static boolean isPartOf(Register part, Register whole) {
    return part.bank() == Bank.HIGH_BYTE
        ? part.number() - 4 == whole.number()
        : (part.bank() == Bank.GENERAL || part.bank() == Bank.LOW_BYTE)
            && part.number() == whole.number();
  }
}
