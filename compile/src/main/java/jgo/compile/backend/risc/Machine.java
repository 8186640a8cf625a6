package jgo.compile.backend.risc;

import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Register;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/** What the shared rules need to know of one processor. */
public interface Machine {
  /**
   * Returns the registers. The scratch register also serves within any one instruction's sequence.
   */
  RegisterFile file();

  Scalar word();

  Register goroutine();

  Register closure();

  /** Returns the register that reads as zero, if there is one. */
  @Nullable Register zero();

  /** Returns the register in which the write barrier gives room for pointers. */
  Register barrierBuffer();

  /** Returns the registers that the write barrier does not keep. */
  long barrierClobbers();

  /** Returns the form of an operation that is wide enough for a type. */
  Opcode opcode(Alu operation, Scalar type);

  /** Tells whether an operation's instruction can hold a constant. */
  boolean holds(Alu operation, long constant, Scalar type);

  /** Tells whether sums and comparisons can extend their second operand. */
  boolean extendsOperands();

  /** Returns the instruction that moves a type, and fills a register with zeros above it. */
  Opcode move(Scalar type);

  /** Returns the instruction that fills a register with the sign of a narrow integer. */
  Opcode signedMove(Scalar type);

  /** Returns the operand with which {@link #move} extends a register. */
  Operand extensible(Register register);

  /** Tells whether an access can add an index that is shifted left by so many bits. */
  boolean indexes(Scalar type, boolean signed, int shift);

  /** Returns the pseudo-instruction that reads the function's return address. */
  Opcode readReturnAddress();

  /** Tells whether the runtime can read a register, by its number, when a check fails. */
  boolean isReported(Register register);

  /** Branches if a word is zero, or else if it is not. */
  void branchOnZero(Output out, Register register, boolean ifZero, Label target);

  default int wordSize() {
    return word().size(0);
  }

  default Register scratch() {
    return file().get(file().scratch);
  }

  default Opcode moveWord() {
    return move(word());
  }
}
