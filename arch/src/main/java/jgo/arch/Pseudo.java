package jgo.arch;

/** The instructions that every architecture has. */
public enum Pseudo implements Opcode {
  /** Calls a symbol, or the address in a register or in memory. */
  CALL,
  /** Jumps to a label, a symbol, or the address in a register or in memory. */
  JMP,
  /** Removes the frame and returns; given a symbol, jumps there instead (a tail call). */
  RET,
  /** Faults. */
  UNDEF,
  /** Takes no space, whatever its operands. */
  NOP,
  /** Pads to a multiple of its operand. */
  PCALIGN,
  /** Pads to a multiple of its first operand, if its second operand's count of bytes will do. */
  PCALIGNMAX,
  /** From here on, the table that the first operand numbers has the second as its value. */
  PCDATA,
  /** Attaches a symbol, the second operand, to the function under the first. */
  FUNCDATA,
  /** Places its operand, a label. */
  LABEL
}
