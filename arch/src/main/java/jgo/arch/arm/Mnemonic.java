package jgo.arch.arm;

import jgo.arch.Opcode;

/** The instructions that the compiler selects. The single form of a double one follows it. */
public enum Mnemonic implements Opcode {
  MOVD,
  MOVF,
  ADDD,
  ADDF,
  SUBD,
  SUBF,
  MULD,
  MULF,
  DIVD,
  DIVF,
  NEGD,
  NEGF,
  SQRTD,
  SQRTF,
  CMPD,
  CMPF,
  FMULAD,
  FMULAF,
  MOVWD,
  MOVWF,
  MOVDW,
  MOVFW,
  MOVFD,
  MOVDF,

  // These have no second form.
  ADD,
  ADC,
  SUB,
  SBC,
  RSB,
  AND,
  ORR,
  EOR,
  BIC,
  MVN,
  CMP,
  CMN,
  TST,
  SLL,
  SRL,
  SRA,
  MUL,
  MULA,
  MULS,
  MULL,
  MULLU,
  CLZ,
  REV,
  RBIT,
  BFX,
  BFXU,
  MOVW,
  MOVT,
  MOVB,
  MOVBS,
  MOVBU,
  MOVH,
  MOVHS,
  MOVHU,
  LDREX,
  LDREXB,
  STREX,
  STREXB,
  DMB,
  PLD,
  WORD,
  BXRET,

  /** Loads a constant or an address from the pool that follows the code. */
  LITERAL,

  /** Reads the function's return address, from wherever its frame keeps that. */
  GETCALLERPC;

  private static final Mnemonic[] ALL = values();

  /** Returns this instruction, or its form for singles. */
  public Mnemonic sized(boolean wide) {
    return wide ? this : ALL[ordinal() + 1];
  }
}
