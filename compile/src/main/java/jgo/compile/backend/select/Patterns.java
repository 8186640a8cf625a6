package jgo.compile.backend.select;

import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** An architecture's choice of instructions for one function. */
public interface Patterns {
  /** Adds the instructions for a value or terminator that {@link Selector} leaves to it. */
  void select(Value value);

  /** Returns the value whose register already holds this one: an operand, or the value itself. */
  Value carrier(Value value);

  /** Returns an operand for one instruction. */
  MemoryOperand address(Value address, long offset);

  void load(Scalar type, MemoryOperand from, Virtual to);

  void store(Value value, MemoryOperand to);

  void copy(MemoryType contents, MemoryOperand from, MemoryOperand to);

  /** Returns how to write a call whose operands are in place. */
  MachineInstruction.Expansion call(Value.Call call);
}
