package jgo.arch.x86;

import jgo.arch.Instruction;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;

/** The rules about operands that their shapes alone do not settle. */
final class OperandChecks {
  private OperandChecks() {}

  static void check(
      Instruction instruction, Form form, Fields fields, Suffix suffix, boolean handwritten) {
    Memory memory = fields.memory;
    if (memory != null) {
      checkAddress(instruction, memory);
    }
    if (suffix != Suffix.NONE) {
      checkSuffix(instruction, form, fields, suffix);
    }
    if (form.has(Form.DISTINCT_REGISTERS) && memory != null) {
      boolean maskClashes =
          form.has(Form.VEX) && (fields.vvvv == fields.reg || fields.vvvv == fields.index());
      if (maskClashes || fields.reg == fields.index()) {
        throw instruction.error("mask, index, and destination registers should be distinct");
      }
    }
    // Assembly may spell a negative 32-bit constant as unsigned; from a compiler that is a fault.
    boolean extended = form.has(Form.WIDE) || instruction.opcode() == Op.PUSHQ;
    if (!handwritten
        && extended
        && fields.immediateSize == 4
        && fields.immediate != (int) fields.immediate) {
      throw instruction.error("the constant would be sign-extended");
    }
  }

  /** Checks what depends on the processor's mode. */
  static void checkMode(Instruction instruction, Fields fields, boolean wide) {
    if (!wide
        && ((fields.reg | fields.vvvv | fields.base() | fields.index()) >= 8
            || (fields.needsRex != null && fields.needsRex.number() == Registers.SP.number()))) {
      throw instruction.error("a register does not exist in 32-bit mode");
    }
    if (fields.immediateBase != null && fields.immediateSize != Integer.BYTES) {
      throw instruction.error("an address does not fit in the operand");
    }
    if (fields.memory instanceof Memory memory) {
      if (memory.symbol() != null && (memory.base() != null || (wide && memory.index() != null))) {
        throw instruction.error(memory + ": a symbol cannot be combined with a register");
      }
      // A 32-bit address lacks the bits that sign extension would change.
      long offset = memory.offset();
      if (offset != (int) offset
          && !((!wide || instruction.opcode() == Op.LEAL) && offset >>> 32 == 0)) {
        throw instruction.error(memory + ": offset too large");
      }
    }
  }

  private static void checkAddress(Instruction instruction, Memory memory) {
    Register base = memory.base();
    Register index = memory.index();

    if (base != null && base.bank() != Bank.GENERAL && !Fields.isSegmentOrAbsent(base)) {
      throw instruction.error(memory + ": " + base + " cannot be a base");
    }
    if (index != null && !Fields.isSegmentOrAbsent(index)) {
      boolean general = index.bank() == Bank.GENERAL && index != Registers.SP;
      if (!general && Shape.of(memory) == Shape.MEMORY) {
        throw instruction.error(memory + ": " + index + " cannot be an index");
      }
      if (Integer.bitCount(memory.scale()) != 1 || memory.scale() > 8 || memory.scale() < 0) {
        throw instruction.error(memory + ": the scale must be 1, 2, 4 or 8");
      }
    }
  }

  private static void checkSuffix(
      Instruction instruction, Form form, Fields fields, Suffix suffix) {
    if (suffix.has(Form.BROADCAST) && fields.memory == null) {
      throw instruction.error("illegal broadcast without memory argument");
    }
    if (suffix.has(Form.ROUNDING | Form.NO_EXCEPTIONS) && fields.memory != null) {
      throw instruction.error("illegal rounding or SAE with memory argument");
    }
    if (suffix.has(Form.ZEROING)
        && instruction.operands()[form.slots().length - 1] == fields.memory) {
      throw instruction.error("illegal zeroing of a destination in memory");
    }
  }
}
