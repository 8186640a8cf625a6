package jgo.arch.arm64;

import jgo.arch.risc.InstructionTable;

/** Holds the table, which is read when arm64 is first assembled for. */
final class Instructions {
  static final InstructionTable TABLE =
      new InstructionTable(Instructions.class, IntegerSlots::slot, (_, _) -> true);

  private Instructions() {}
}
