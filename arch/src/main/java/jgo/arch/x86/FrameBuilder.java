package jgo.arch.x86;

import static jgo.arch.x86.Registers.BP;
import static jgo.arch.x86.Registers.R12;
import static jgo.arch.x86.Registers.R14;
import static jgo.arch.x86.Registers.SP;
import static jgo.arch.x86.Registers.TLS;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jgo.arch.AssemblyException;
import jgo.arch.FramedCode;
import jgo.arch.FunctionBody;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Position;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.arch.TextFlag;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.SymbolRef;

/**
 * Gives an amd64 function its frame. From high addresses to low, the stack holds the arguments, the
 * return address, the caller's BP, the locals and the outgoing arguments. The code is the stack
 * check, the prologue, the body with an epilogue at each RET, and the call that grows the stack.
 */
final class FrameBuilder {
  private static final int WORD = Amd64.WORD_SIZE;

  private final FunctionBody body;
  private final boolean shared;
  private final Set<TextFlag> flags;
  private final List<Instruction> code;
  private final IntArrayList depths;
  private final int localSize;
  private int framePointerSize;
  private Position position;
  private int depth;
  private int safety = RuntimeLayout.PCDATA_INITIAL;
  private boolean writesStackPointer;

  FrameBuilder(FunctionBody body, boolean shared) {
    this.body = body;
    this.shared = shared;
    this.flags = body.flags();
    this.code = new ArrayList<>(body.instructions().size() + 32);
    this.depths = new IntArrayList(body.instructions().size() + 32);
    this.localSize = Math.max(body.frameSize(), 0);
    this.position = body.start();
  }

  FramedCode build() {
    if (localSize % WORD != 0) {
      throw new AssemblyException(position, "unaligned stack size " + localSize);
    }
    inferFlags();
    framePointerSize = flags.contains(TextFlag.NOFRAME) ? 0 : WORD;
    Label entry = new Label();
    Label grow = new Label();
    boolean checked = !flags.contains(TextFlag.NOSPLIT);
    setSafety(body.usualSafety());
    if (checked) {
      add(Pseudo.LABEL, entry);
      checkStack(grow);
    }
    prologue();
    for (Instruction instruction : body.instructions()) {
      position = instruction.position();
      lower(instruction);
    }
    if (checked) {
      growStack(grow, entry);
    }
    return new FramedCode(
        code, depths, flags, body.frameSize() + framePointerSize, writesStackPointer);
  }

  /** A leaf needs no BP if it has no locals, and no stack check if its frame is small. */
  private void inferFlags() {
    boolean calls = false;
    boolean leaf = true;
    for (Instruction instruction : body.instructions()) {
      if (instruction.opcode() == Pseudo.CALL) {
        SymbolRef callee = Rewrites.destination(instruction);
        calls = true;
        leaf &= callee != null && RuntimeLayout.isCheckFailure(callee);
      }
    }
    if (localSize == 0 && !calls) {
      flags.add(TextFlag.NOFRAME);
    }
    int needed = localSize + (flags.contains(TextFlag.NOFRAME) ? 0 : WORD) + (calls ? WORD : 0);
    if (leaf && needed < RuntimeLayout.SMALL_FRAME) {
      flags.add(TextFlag.NOSPLIT);
    }
  }

  private void checkStack(Label grow) {
    if (body.name().abi() != Abi.INTERNAL) {
      lower(new Instruction(position, Op.MOVQ, Memory.at(TLS, 0), R14));
    }
    Memory guard = Memory.at(R14, RuntimeLayout.stackGuardWord(body) * WORD);
    int frame = localSize + framePointerSize;
    int excess = frame - RuntimeLayout.SMALL_FRAME;
    // Preempting between the comparison and the branch could leave the branch a stale result.
    if (excess <= 0) {
      add(Op.CMPQ, SP, guard);
      setSafety(RuntimeLayout.UNSAFE_POINT);
    } else if (frame <= RuntimeLayout.BIG_FRAME) {
      add(Op.LEAQ, Memory.at(SP, -excess), R12);
      add(Op.CMPQ, R12, guard);
      setSafety(RuntimeLayout.UNSAFE_POINT);
    } else {
      add(Op.MOVQ, SP, R12);
      setSafety(RuntimeLayout.UNSAFE_POINT);
      add(Op.SUBQ, new Immediate(excess), R12);
      add(Op.JCS, grow);
      add(Op.CMPQ, R12, guard);
    }
    add(Op.JLS, grow);
    setSafety(body.usualSafety());
  }

  private void prologue() {
    if (framePointerSize != 0) {
      add(Op.PUSHQ, BP);
      depth += WORD;
      add(Op.MOVQ, SP, BP);
    }
    adjustStack(localSize);
  }

  private void epilogue(Instruction ret) {
    int frame = localSize + framePointerSize;
    if (depth != frame) {
      throw new AssemblyException(position, body.name().name() + ": unbalanced PUSH/POP");
    }
    adjustStack(-localSize);
    if (framePointerSize != 0) {
      add(Op.POPQ, BP);
      depth -= WORD;
    }
    add(Rewrites.destination(ret) == null ? ret : ret.with(Pseudo.JMP, ret.operands()));
    depth = frame;
  }

  /** This runs before the prologue, although it stands last. */
  private void growStack(Label grow, Label entry) {
    position = body.start();
    depth = 0;
    add(Pseudo.LABEL, grow);
    add(
        Pseudo.PCDATA,
        new Immediate(RuntimeLayout.PCDATA_STACK_MAP_INDEX),
        new Immediate(RuntimeLayout.PCDATA_INITIAL));
    setSafety(RuntimeLayout.UNSAFE_POINT);
    for (FunctionBody.Spill spill : body.spills()) {
      add(spill.store(), spill.register(), Memory.at(SP, WORD + spill.offset()));
    }
    add(Pseudo.CALL, Memory.at(RuntimeLayout.moreStack(body)));
    setSafety(body.usualSafety());
    for (FunctionBody.Spill spill : body.spills()) {
      add(spill.load(), Memory.at(SP, WORD + spill.offset()), spill.register());
    }
    add(Pseudo.JMP, entry);
  }

  private void adjustStack(long bytes) {
    // A byte holds -128 but not 128, so that distance is shorter with the opposite instruction.
    if (bytes == 128 || (bytes < 0 && bytes != -128)) {
      add(Op.ADDQ, new Immediate(-bytes), SP);
    } else if (bytes != 0) {
      add(Op.SUBQ, new Immediate(bytes), SP);
    }
    depth += (int) bytes;
  }

  private void lower(Instruction written) {
    Instruction instruction = resolveOperands(Rewrites.apply(written));
    Opcode opcode = instruction.opcode();
    Operand[] operands = instruction.operands();
    if (opcode == Pseudo.RET) {
      epilogue(instruction);
    } else if (opcode == Op.ADJSP) {
      adjustStack(instruction.constant(0));
    } else if (opcode == Pseudo.PCDATA) {
      if (instruction.constant(0) == RuntimeLayout.PCDATA_UNSAFE_POINT) {
        safety = (int) instruction.constant(1);
      }
      add(instruction);
    } else if (operands.length == 2
        && operands[0] instanceof Memory from
        && (from.base() == TLS || from.index() == TLS)) {
      loadThreadLocal(instruction, from);
    } else if (shared || opcode != Op.MOVQ || operands.length != 2 || operands[0] != TLS) {
      add(instruction);
      followStackPointer(instruction);
    }
  }

  /**
   * Assembly reaches a thread's variables as {@code n(TLS)}, or as {@code MOVQ TLS, R} and then
   * {@code n(R)(TLS*1)}. A program that is not shared turns both into the first, and drops the
   * move; a shared one needs the second, during which the goroutine must stay on its thread.
   */
  private void loadThreadLocal(Instruction load, Memory from) {
    Operand to = load.operands()[1];
    if (shared
        && from.base() == TLS
        && load.opcode() == Op.MOVQ
        && to instanceof Register register) {
      add(Op.MOVQ, TLS, register);
      lower(load.with(Op.MOVQ, Memory.indexed(register, TLS, 1, from.offset()), to));
    } else if (shared && safety != RuntimeLayout.UNSAFE_POINT) {
      int before = safety;
      setSafety(RuntimeLayout.UNSAFE_POINT);
      add(load);
      setSafety(before);
    } else {
      add(load);
    }
    followStackPointer(load);
  }

  private Instruction resolveOperands(Instruction instruction) {
    Operand[] operands = instruction.operands();
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] instanceof Memory memory) {
        Memory resolved = resolve(instruction, memory);
        if (resolved != memory) {
          operands = operands.clone();
          operands[i] = resolved;
        }
      }
    }
    return operands == instruction.operands()
        ? instruction
        : instruction.with(instruction.opcode(), operands);
  }

  private Memory resolve(Instruction instruction, Memory memory) {
    if (memory.base() == Register.ARGUMENTS) {
      return memory.rebased(SP, memory.offset() + depth + WORD);
    } else if (memory.base() == Register.LOCALS) {
      return memory.rebased(SP, memory.offset() + depth - framePointerSize);
    } else if (memory.index() == TLS && !shared) {
      return Memory.at(TLS, memory.offset());
    } else if (memory.base() == TLS
        && shared
        && (instruction.opcode() != Op.MOVQ || instruction.operands()[0] != memory)) {
      throw instruction.error("with -shared, only MOVQ to a register can use (TLS)");
    }
    return memory;
  }

  private void followStackPointer(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Operand[] operands = instruction.operands();
    if (opcode == Op.PUSHQ || opcode == Op.PUSHFQ) {
      depth += WORD;
    } else if (opcode == Op.POPQ || opcode == Op.POPFQ) {
      depth -= WORD;
    } else if (opcode == Op.PUSHW || opcode == Op.PUSHFW) {
      depth += 2;
    } else if (opcode == Op.POPW || opcode == Op.POPFW) {
      depth -= 2;
    } else if (operands.length > 0 && operands[operands.length - 1] == SP) {
      writesStackPointer |= opcode != Op.CMPQ && opcode != Op.CMPL && opcode != Pseudo.NOP;
    }
  }

  private void setSafety(int value) {
    if (value != safety) {
      safety = value;
      add(Pseudo.PCDATA, new Immediate(RuntimeLayout.PCDATA_UNSAFE_POINT), new Immediate(value));
    }
  }

  private void add(Opcode opcode, Operand... operands) {
    add(new Instruction(position, opcode, operands));
  }

  private void add(Instruction instruction) {
    code.add(instruction);
    depths.add(depth);
  }
}
