package jgo.arch.x86;

import jgo.arch.Operand.Register;

/** The kinds of x86 register. */
public enum Bank implements Register.Bank {
  /** AX to R15. They stand for their low 8, 16 or 32 bits too, as the instruction says. */
  GENERAL,
  /** AL to R15B. */
  LOW_BYTE,
  /** AH to BH. */
  HIGH_BYTE,
  XMM,
  YMM,
  ZMM,
  MASK,
  MMX,
  X87,
  SEGMENT,
  CONTROL,
  DEBUG,
  /** The pseudo-register that leads to thread-local storage. */
  THREAD
}
