package jgo.arch.arm;

import static jgo.arch.arm.Registers.GOROUTINE;
import static jgo.arch.arm.Registers.LINK;
import static jgo.arch.arm.Registers.PC;
import static jgo.arch.arm.Registers.SP;

import jgo.arch.AssemblyException;
import jgo.arch.FunctionBody;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.arch.Target;
import jgo.arch.TextFlag;
import jgo.arch.risc.Condition;
import jgo.arch.risc.LinkRegisterFrame;
import jgo.arch.risc.Updates;
import jgo.arch.risc.Variant;

/** The frames of arm. One instruction pushes a frame with the return address, and one pops both. */
final class FrameBuilder extends LinkRegisterFrame {
  private static final int WORD = Integer.BYTES;
  private static final Register GUARD = Registers.GENERAL.get(1);
  private static final Register LOWEST = Registers.GENERAL.get(2);

  private final boolean shared;

  FrameBuilder(FunctionBody body, Target target, boolean shared) {
    super(body, target);
    this.shared = shared;
  }

  @Override
  protected int frameSize(int locals) {
    return locals + WORD;
  }

  @Override
  protected boolean trustsSmallLeaves() {
    return false;
  }

  @Override
  protected boolean isCall(Instruction instruction) {
    String name = Variant.baseOf(instruction.opcode());
    Operand[] operands = instruction.operands();
    boolean borrowsLink =
        !flags.contains(TextFlag.ASSEMBLY)
            && operands.length > 0
            && operands[operands.length - 1] == LINK;
    return borrowsLink
        || name.equals(Pseudo.CALL.name())
        || name.equals("BX")
        || Expansion.DIVISIONS.contains(name);
  }

  @Override
  protected void checkStack(Label grow) {
    add(Mnemonic.MOVW, Memory.at(GOROUTINE, RuntimeLayout.stackGuardWord(body) * WORD), GUARD);
    setSafety(RuntimeLayout.UNSAFE_POINT);
    int excess = frameSize - RuntimeLayout.SMALL_FRAME;
    if (frameSize > RuntimeLayout.BIG_FRAME) {
      // If the subtraction wraps, its own flags already say "lower".
      emit(Suffixes.settingFlags(Mnemonic.SUB), new Immediate(excess), SP, LOWEST);
      add(Suffixes.when(Condition.HS, Mnemonic.CMP), GUARD, LOWEST);
    } else {
      if (excess > 0) {
        emit(Mnemonic.MOVW, new Address(Memory.at(SP, -excess)), LOWEST);
      }
      add(Mnemonic.CMP, GUARD, excess > 0 ? LOWEST : SP);
    }
    add(Condition.LS.branch(), grow);
  }

  @Override
  protected void prologue() {
    push(frameSize);
  }

  @Override
  protected void pushReturnAddress() {
    push(frameSize(0));
  }

  private void push(int size) {
    emit(Updates.before(Mnemonic.MOVW), LINK, Memory.at(SP, -size));
    depth += size;
  }

  @Override
  protected void epilogue(Instruction ret) {
    Condition condition = Suffixes.conditionOf(ret.opcode());
    boolean jumps = destination(ret) != null;
    if (!jumps && ret.operands().length != 0) {
      throw ret.error("the operand must be a symbol");
    }
    if (frameSize != 0) {
      emit(
          Suffixes.when(condition, Updates.after(Mnemonic.MOVW)),
          Memory.at(SP, frameSize),
          jumps ? LINK : PC);
    }
    if (jumps) {
      emit(Suffixes.when(condition, Pseudo.JMP), ret.operands());
    } else if (frameSize == 0) {
      // A jump is an addition to the program counter, which is not predicted as a return.
      emit(
          Suffixes.when(condition, flags.contains(TextFlag.ASSEMBLY) ? Pseudo.JMP : Mnemonic.BXRET),
          Memory.at(LINK, 0));
    }
  }

  @Override
  protected void passReturnAddress() {
    add(Mnemonic.MOVW, LINK, Registers.GENERAL.get(3));
  }

  @Override
  protected void emit(Instruction instruction) {
    String name = Variant.baseOf(instruction.opcode());
    if (name.equals(Mnemonic.GETCALLERPC.name()) && instruction.operands().length == 1) {
      emit(Mnemonic.MOVW, frameSize == 0 ? LINK : Memory.at(SP, 0), instruction.operands()[0]);
    } else if (Expansion.DIVISIONS.contains(name) && flags.contains(TextFlag.NOSPLIT)) {
      throw instruction.error("cannot divide in NOSPLIT function");
    } else {
      Expansion.of(instruction, flags.contains(TextFlag.ASSEMBLY)).forEach(this::add);
    }
  }

  @Override
  protected long stackGrowth(Instruction instruction) {
    Operand[] operands = instruction.operands();
    if (operands.length < 2) {
      return 0;
    }
    Operand to = operands[operands.length - 1];
    int suffixes = Variant.suffixesOf(instruction.opcode());
    return switch (Variant.baseOf(instruction.opcode())) {
      case "ADD" -> to == SP && operands[0] instanceof Immediate(long bytes) ? -bytes : 0;
      case "SUB" -> to == SP && operands[0] instanceof Immediate(long bytes) ? bytes : 0;
      case "MOVW" ->
          (suffixes & Updates.BEFORE) != 0
              ? -offsetFromStack(to)
              : (suffixes & Updates.AFTER) != 0 && to != PC
                  ? -offsetFromStack(operands[0])
                  : to == SP && operands[0] instanceof Address(Memory memory)
                      ? -offsetFromStack(memory)
                      : 0;
      default -> 0;
    };
  }

  private static long offsetFromStack(Operand operand) {
    return operand instanceof Memory memory && memory.base() == SP ? memory.offset() : 0;
  }

  @Override
  protected void finish() {
    if (shared) {
      throw new AssemblyException(
          body.start(), "position-independent code (-shared) is not supported on arm");
    }
    LiteralPools.place(code, depths, depth, flags.contains(TextFlag.ASSEMBLY));
  }
}
