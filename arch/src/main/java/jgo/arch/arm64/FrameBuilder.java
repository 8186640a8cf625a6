package jgo.arch.arm64;

import static jgo.arch.arm64.Registers.FRAME_POINTER;
import static jgo.arch.arm64.Registers.GOROUTINE;
import static jgo.arch.arm64.Registers.LINK;
import static jgo.arch.arm64.Registers.RSP;
import static jgo.arch.arm64.Registers.TEMPORARY;

import java.util.List;
import jgo.arch.FunctionBody;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.RegisterPair;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.arch.Target;
import jgo.arch.TextFlag;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Encoder;
import jgo.arch.risc.LinkRegisterFrame;
import jgo.arch.risc.Updates;

/**
 * The frames of arm64. Their size is a multiple of 16. Each saves the frame pointer in the word
 * below itself, and so leaves its own top word free for its caller's.
 */
final class FrameBuilder extends LinkRegisterFrame {
  private static final int WORD = Long.BYTES;

  /** The largest frame that a store can push. */
  private static final int LARGEST_PUSH = 0xf0;

  private static final int FUNCTION_PADDING = 16;

  private static final Register GUARD = Registers.GENERAL.get(16);
  private static final Register LOWEST = Registers.GENERAL.get(17);
  private static final Register NEW_FRAME = Registers.GENERAL.get(20);
  private static final Opcode PUSH = Updates.before(Mnemonic.MOVD);
  private static final Opcode POP = Updates.after(Mnemonic.MOVD);
  private static final RegisterPair SAVED = new RegisterPair(FRAME_POINTER, LINK);

  private final boolean shared;
  private int lastRestart;

  FrameBuilder(FunctionBody body, Target target, boolean shared) {
    super(body, target);
    this.shared = shared;
  }

  @Override
  protected int frameSize(int locals) {
    return locals + 3 * WORD & -2 * WORD;
  }

  @Override
  protected boolean trustsSmallLeaves() {
    return true;
  }

  @Override
  protected boolean isCall(Instruction instruction) {
    return instruction.opcode() == Pseudo.CALL;
  }

  @Override
  protected void checkStack(Label grow) {
    add(Mnemonic.MOVD, Memory.at(GOROUTINE, RuntimeLayout.stackGuardWord(body) * WORD), GUARD);
    setSafety(RuntimeLayout.UNSAFE_POINT);
    int excess = frameSize - RuntimeLayout.SMALL_FRAME;
    if (frameSize > RuntimeLayout.BIG_FRAME) {
      emit(Mnemonic.SUBS, new Immediate(excess), RSP, LOWEST);
      add(Condition.LO.branch(), grow);
    } else if (excess > 0) {
      add(Mnemonic.SUB, new Immediate(excess), RSP, LOWEST);
    }
    add(Mnemonic.CMP, GUARD, excess > 0 ? LOWEST : RSP);
    add(Condition.LS.branch(), grow);
  }

  /** A signal must never find the stack pointer lowered and the return address not yet there. */
  @Override
  protected void prologue() {
    if (frameSize <= LARGEST_PUSH) {
      add(PUSH, LINK, Memory.at(RSP, -frameSize));
      depth += frameSize;
      add(Mnemonic.MOVD, FRAME_POINTER, Memory.at(RSP, -WORD));
    } else {
      emit(Mnemonic.SUB, new Immediate(frameSize), RSP, NEW_FRAME);
      add(Mnemonic.STP, SAVED, Memory.at(NEW_FRAME, -WORD));
      setSafety(RuntimeLayout.UNSAFE_POINT);
      add(Mnemonic.MOVD, NEW_FRAME, RSP);
      depth += frameSize;
      setSafety(body.usualSafety());
    }
    add(Mnemonic.SUB, new Immediate(WORD), RSP, FRAME_POINTER);
  }

  @Override
  protected void epilogue(Instruction ret) {
    if (frameSize != 0) {
      removeFrame();
    }
    depth -= frameSize;
    emit(destination(ret) == null ? ret : ret.with(Pseudo.JMP, ret.operands()));
    depth += frameSize;
  }

  private void removeFrame() {
    Immediate size = new Immediate(frameSize);
    boolean oneStep = frameSize >> Immediates.ADDEND_BITS == 0;
    if (flags.contains(TextFlag.LEAF) && flags.contains(TextFlag.ASSEMBLY)) {
      emit(Mnemonic.ADD, new Immediate(frameSize - WORD), RSP, FRAME_POINTER);
      emit(Mnemonic.ADD, size, RSP);
    } else if (frameSize <= LARGEST_PUSH) {
      add(Mnemonic.MOVD, Memory.at(RSP, -WORD), FRAME_POINTER);
      add(POP, Memory.at(RSP, frameSize), LINK);
    } else {
      add(Mnemonic.LDP, Memory.at(RSP, -WORD), SAVED);
      if (!oneStep) {
        emit(Mnemonic.MOVD, size, TEMPORARY);
      }
      emit(Mnemonic.ADD, oneStep ? size : TEMPORARY, RSP);
    }
  }

  @Override
  protected void pushReturnAddress() {
    add(PUSH, LINK, Memory.at(RSP, -frameSize(0)));
    depth += frameSize(0);
  }

  @Override
  protected void passReturnAddress() {
    add(Mnemonic.MOVD, LINK, Registers.GENERAL.get(3));
  }

  /**
   * Preemption loses the temporary register. So an instruction that names it cannot be preempted,
   * and an expansion that uses it starts again from its first step.
   */
  @Override
  protected void emit(Instruction instruction) {
    if (instruction.opcode().name().equals(Mnemonic.GETCALLERPC.name())
        && instruction.operands().length == 1) {
      emit(Mnemonic.MOVD, frameSize == 0 ? LINK : Memory.at(RSP, 0), instruction.operands()[0]);
      return;
    }
    List<Instruction> steps = Expansion.of(instruction, shared, flags.contains(TextFlag.ASSEMBLY));
    int before = safety;
    if (namesTemporary(instruction)) {
      setSafety(RuntimeLayout.UNSAFE_POINT);
    } else if (steps.size() > 1
        && safety != RuntimeLayout.UNSAFE_POINT
        && namesTemporary(steps.getFirst())) {
      // Two values take turns, to mark where one sequence ends and the next starts.
      lastRestart =
          lastRestart == RuntimeLayout.RESTART_POINT
              ? RuntimeLayout.RESTART_POINT - 1
              : RuntimeLayout.RESTART_POINT;
      setSafety(lastRestart);
    }
    steps.forEach(this::add);
    setSafety(before);
  }

  private static boolean namesTemporary(Instruction instruction) {
    for (Operand operand : instruction.operands()) {
      if (operand == TEMPORARY
          || (operand instanceof Memory memory && memory.base() == TEMPORARY)
          || (operand instanceof RegisterPair pair
              && (pair.first() == TEMPORARY || pair.second() == TEMPORARY))) {
        return true;
      }
    }
    return false;
  }

  @Override
  protected long stackGrowth(Instruction instruction) {
    Operand[] operands = instruction.operands();
    if (operands.length < 2
        || operands[operands.length - 1] != RSP
        || !(operands[0] instanceof Immediate(long bytes))) {
      return 0;
    }
    String name = instruction.opcode().name();
    return name.equals("SUB") ? bytes : name.equals("ADD") ? -bytes : 0;
  }

  @Override
  protected void finish() {
    if (!flags.contains(TextFlag.ASSEMBLY)) {
      Pairs.merge(code, depths);
    }
    FarBranches.lengthen(code, depths);
    if (flags.contains(TextFlag.ASSEMBLY)) {
      padWithZeros(FUNCTION_PADDING);
    }
  }

  /** The padding counts as part of the last instruction in the function's tables. */
  private void padWithZeros(int multiple) {
    int end = code.size();
    while (end > 0 && !Encoder.isReal(code.get(end - 1))) {
      end--;
    }
    for (int size = Encoder.place(code)[code.size()]; size % multiple != 0; size += Encoder.WORD) {
      code.add(end, code.get(Math.max(end - 1, 0)).with(Pseudo.UNDEF));
      depths.add(end, depths.getInt(Math.max(end - 1, 0)));
    }
  }
}
