package jgo.compile.backend;

import jgo.arch.AssembledFunction;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.ssa.PassObserver;
import jgo.compile.ssa.Procedure;

/** Looks at a function on its way to machine code. Several threads call it. */
public interface CodeObserver extends PassObserver {
  void after(String pass, MachineFunction function);

  void assembled(Procedure procedure, AssembledFunction function);
}
