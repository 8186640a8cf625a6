package jgo.compile.backend.machine;

import java.util.List;
import jgo.arch.FunctionBody;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.objfile.goobj.Symbol;

/** Where instructions write themselves once registers and the frame are settled. */
public interface Output {
  void emit(Opcode opcode, Operand... operands);

  Operand operand(Argument argument);

  Register register(Binding binding);

  Memory memory(MemoryOperand operand);

  /** Returns the function so far, for labels, tables and unsafe points. */
  FunctionBody body();

  /** Returns where a successor of the current block starts. */
  Label successor(int index);

  /** Tells whether a successor of the current block comes directly after it. */
  boolean fallsInto(int index);

  /** Tells whether one of two successors is expected more often than the other. */
  boolean isLikelier(int index);

  /** Goes to a successor of the current block. */
  void jumpTo(int index);

  /** Writes some code after all the blocks, at the current instruction's position. */
  void outOfLine(Runnable writer);

  /** Selects the stack map for a call that never returns. */
  void usePanicStackMap();

  /** Returns read-only data that will hold the addresses of some labels. */
  Symbol jumpTable(List<Label> targets);
}
