package jgo.arch.x86;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.Instruction;
import jgo.arch.Operand;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.objfile.goobj.SymbolName;

/**
 * Assembly reaches a thread's variables as {@code n(TLS)}, or as {@code MOV TLS, R} and then {@code
 * n(R)(TLS*1)}. Each platform has only one of the two ways, into which this turns both.
 */
final class ThreadLocals {
  /** On Windows, holds the offset in the thread's block of a pointer to the variables. */
  private static final SymbolName SLOT = SymbolName.abi0("runtime.tls_g");

  private final X86 target;
  private final Op move;
  private final boolean windows;

  /** Whether the variables lie at a constant distance in the thread's segment. */
  private final boolean direct;

  ThreadLocals(X86 target, boolean shared) {
    String os = target.platform().os();
    this.target = target;
    this.move = target.onWords(Op.MOVL, Op.MOVQ);
    this.windows = os.equals("windows");
    this.direct = os.equals("darwin") || (!windows && target.isWide() && !shared);
  }

  static boolean mentions(Instruction instruction) {
    for (Operand operand : instruction.operands()) {
      if (operand == Registers.TLS
          || (operand instanceof Memory memory
              && (memory.base() == Registers.TLS || memory.index() == Registers.TLS))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the instructions for one that {@link #mentions} TLS. */
  List<Instruction> expand(Instruction instruction) {
    Operand[] operands = instruction.operands();
    if (instruction.opcode() == move
        && operands.length == 2
        && operands[1] instanceof Register to) {
      if (operands[0] == Registers.TLS) {
        return findBase(instruction, to);
      } else if (!direct && operands[0] instanceof Memory from && from.base() == Registers.TLS) {
        List<Instruction> code = new ArrayList<>(findBase(instruction, to));
        code.add(
            instruction.with(
                move,
                address(instruction, Memory.indexed(to, Registers.TLS, 1, from.offset())),
                to));
        return code;
      }
    }
    Operand[] resolved = operands.clone();
    for (int i = 0; i < resolved.length; i++) {
      resolved[i] =
          operands[i] instanceof Memory memory ? address(instruction, memory) : operands[i];
    }
    return List.of(instruction.with(instruction.opcode(), resolved));
  }

  /**
   * Tells whether the goroutine must stay on its thread until the last step has read a variable.
   */
  boolean pinsThread(Instruction instruction) {
    return !direct
        && instruction.operands()[0] instanceof Memory from
        && (from.base() == Registers.TLS || from.index() == Registers.TLS);
  }

  private List<Instruction> findBase(Instruction origin, Register to) {
    Register segment = target.threadSegment();
    if (direct) {
      return List.of();
    } else if (windows) {
      return List.of(
          origin.with(move, Memory.at(SLOT), to),
          origin.with(move, Memory.indexed(to, segment, 1, 0), to));
    }
    return List.of(origin.with(move, target.isWide() ? Registers.TLS : Memory.at(segment, 0), to));
  }

  private Memory address(Instruction instruction, Memory memory) {
    if (memory.base() == Registers.TLS && !direct) {
      throw instruction.error("here only " + move + " to a register can use (TLS)");
    } else if (memory.index() != Registers.TLS) {
      return memory;
    } else if (direct) {
      return Memory.at(Registers.TLS, memory.offset());
    } else if (windows) {
      return new Memory(memory.base(), null, 0, memory.offset(), null);
    }
    // On amd64 the base is an offset in the segment; on 386 it is the segment's own address.
    return target.isWide()
        ? Memory.indexed(memory.base(), target.threadSegment(), 1, memory.offset())
        : memory;
  }
}
