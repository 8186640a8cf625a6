package jgo.compile.backend.risc;

/** The integer operations that take a register and a flexible second operand. */
public enum Alu {
  ADD,
  SUB,
  AND,
  ORR,
  EOR,
  BIC,
  MVN,
  CMP,
  CMN,
  TST
}
