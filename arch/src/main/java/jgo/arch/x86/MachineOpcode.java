package jgo.arch.x86;

import jgo.arch.Opcode;

/** An opcode that the processor has. */
interface MachineOpcode extends Opcode {
  Forms forms();

  default Suffix suffix() {
    return Suffix.NONE;
  }
}
