package jgo.arch.x86;

/**
 * One operand of a {@link Form}.
 *
 * @param accepts a set of {@link Shape} bits
 * @param size of an immediate or a branch's distance in bytes; 1 for a byte register; otherwise 0
 */
record Slot(long accepts, Field field, int size) {
  /** Where the operand goes in the machine code. */
  enum Field {
    /** Nowhere: the opcode implies it. */
    IMPLIED,
    /** The reg field of the ModRM byte. */
    REG,
    /** The r/m field of the ModRM byte. */
    RM,
    REG_AND_RM,
    /** The low bits of the opcode. */
    OPCODE,
    /** The vvvv field of a VEX or EVEX prefix. */
    VVVV,
    /** The aaa field of an EVEX prefix. */
    WRITE_MASK,
    IMMEDIATE,
    /** The high half of an immediate byte. */
    REGISTER_IN_IMMEDIATE,
    DISTANCE
  }

  Slot(long accepts, Field field) {
    this(accepts, field, 0);
  }
}
