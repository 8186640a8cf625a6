package jgo.compile.backend.emit;

import jgo.arch.FunctionBody;
import jgo.arch.Operand.Register;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.Transfer;
import jgo.compile.ssa.Scalar;
import jgo.objfile.goobj.Abi;

/** The code that an architecture writes on behalf of the shared stages. */
public interface Idioms {
  /** Sets up the fixed registers, if the caller's convention has not. */
  void enter(Output out, Abi abi);

  /** Clears a slot on entry, sparing the argument registers. */
  void zeroOnEntry(Output out, FrameSlot slot);

  void transfer(Output out, Transfer transfer, boolean flagsAreLive);

  FunctionBody.Spill argumentSpill(Scalar type, Register register, int offset);

  /** Writes the shortest instruction that faults. */
  void trap(Output out);

  /** Writes the shortest instruction that does nothing. */
  void idle(Output out);

  /** Aligns the top of a loop, given whether the padding would be run. */
  void alignLoop(Output out, boolean fallenInto);
}
