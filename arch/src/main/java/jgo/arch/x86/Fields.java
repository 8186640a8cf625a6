package jgo.arch.x86;

import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterRange;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/** One instruction's operands, sorted into the fields of the form that encodes it. */
final class Fields {
  /** The reg field: a register's number, or the opcode's extension. */
  int reg;

  /** The number of the register in the r/m field or the opcode. */
  int rm;

  int vvvv;
  int writeMask;
  @Nullable Memory memory;
  boolean hasModRm;
  boolean registerInOpcode;
  long immediate;
  int immediateSize;

  /** The symbol whose address is added to the immediate. */
  @Nullable SymbolRef immediateBase;

  /** The low bytes of SP, BP, SI and DI exist only with a REX prefix, AH to BH only without one. */
  @Nullable Register needsRex;

  @Nullable Register highByte;

  Fields(Form form, Operand[] operands) {
    reg = form.extension();
    for (int i = 0; i < operands.length; i++) {
      Slot slot = form.slots()[i];
      if (operands[i] instanceof Register register) {
        place(slot, register);
      } else if (operands[i] instanceof Memory address) {
        memory = address;
        hasModRm = true;
      } else if (operands[i] instanceof Immediate constant) {
        immediate = constant.value();
        immediateSize = slot.size();
      } else if (operands[i] instanceof Address(Memory address)) {
        immediate = address.offset();
        immediateBase = address.symbol();
        immediateSize = slot.size();
      } else if (operands[i] instanceof RegisterRange range) {
        place(slot, range.first());
      }
    }
  }

  /** Returns the number of the base register, or of the register that stands in its place. */
  int base() {
    return memory == null ? rm : addressing(memory.base());
  }

  int index() {
    return memory == null ? 0 : addressing(memory.index());
  }

  /** Returns the R, X and B bits of a REX prefix. */
  int extensionBits() {
    return (reg & 8) >> 1 | (index() & 8) >> 2 | (base() & 8) >> 3;
  }

  /** Returns whether a base or index register only selects a segment, or is absent. */
  static boolean isSegmentOrAbsent(@Nullable Register register) {
    return register == null || register.bank() == Bank.SEGMENT || register == Registers.TLS;
  }

  private static int addressing(@Nullable Register register) {
    return register == null || isSegmentOrAbsent(register) ? 0 : register.number();
  }

  private void place(Slot slot, Register register) {
    int number = register.number();
    switch (slot.field()) {
      case REG -> reg = number;
      case RM -> {
        rm = number;
        hasModRm = true;
      }
      case REG_AND_RM -> {
        reg = number;
        rm = number;
        hasModRm = true;
      }
      case OPCODE -> {
        rm = number;
        registerInOpcode = true;
      }
      case VVVV -> vvvv = number;
      case WRITE_MASK -> writeMask = number;
      case REGISTER_IN_IMMEDIATE -> {
        immediate = number << 4;
        immediateSize = 1;
      }
      case IMPLIED, IMMEDIATE, DISTANCE -> {}
    }
    if (register.bank() == Bank.HIGH_BYTE) {
      highByte = register;
    } else if (register.bank() == Bank.LOW_BYTE
        || (register.bank() == Bank.GENERAL && slot.size() == 1)) {
      needsRex = needsRex == null && number >= 4 ? register : needsRex;
    }
  }
}
