package jgo.arch.arm;

import jgo.arch.risc.InstructionTable;

/** Holds the table, which is read when arm is first assembled for. */
final class Instructions {
  static final InstructionTable TABLE =
      new InstructionTable(Instructions.class, ArithmeticSlots::slot, ArithmeticSlots::condition);

  private Instructions() {}
}
