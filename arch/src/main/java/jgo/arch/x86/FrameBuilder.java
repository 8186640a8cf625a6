package jgo.arch.x86;

import static jgo.arch.x86.Registers.BP;
import static jgo.arch.x86.Registers.R12;
import static jgo.arch.x86.Registers.R14;
import static jgo.arch.x86.Registers.SP;
import static jgo.arch.x86.Registers.TLS;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import jgo.arch.AssemblyException;
import jgo.arch.FrameMark;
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
 * Gives a function its frame. From high addresses to low, the stack holds the arguments, the return
 * address, on amd64 the caller's BP, the locals and the outgoing arguments. The code is the stack
 * check, the prologue, the body with an epilogue at each RET, and the call that grows the stack.
 */
final class FrameBuilder {

  private final FunctionBody body;
  private final X86 target;
  private final ThreadLocals threadLocals;
  private final int word;
  private final Set<TextFlag> flags;
  private final List<Instruction> code;
  private final IntArrayList depths;
  private final int localSize;
  private int framePointerSize;
  private Position position;
  private int depth;
  private int safety = RuntimeLayout.PCDATA_INITIAL;
  private boolean writesStackPointer;
  private boolean framePointerIsSafe;
  private boolean hasFrame;

  FrameBuilder(X86 target, FunctionBody body, ThreadLocals threadLocals) {
    this.target = target;
    this.word = target.wordSize();
    this.body = body;
    this.threadLocals = threadLocals;
    this.flags = body.flags();
    this.code = new ArrayList<>(body.instructions().size() + 32);
    this.depths = new IntArrayList(body.instructions().size() + 32);
    this.localSize = Math.max(body.frameSize(), 0);
    this.position = body.start();
  }

  FramedCode build() {
    if (localSize % word != 0) {
      throw new AssemblyException(position, "unaligned stack size " + localSize);
    }
    inferFlags();
    framePointerSize = flags.contains(TextFlag.NOFRAME) ? 0 : word;
    Label entry = new Label();
    Label grow = new Label();
    boolean checked = !flags.contains(TextFlag.NOSPLIT);
    setSafety(body.usualSafety());
    if (checked) {
      add(Pseudo.LABEL, entry);
      checkStack(grow);
    }
    if (body.instructions().isEmpty()
        || body.instructions().getFirst().opcode() != FrameMark.ABSENT) {
      prologue();
    }
    for (Instruction instruction : body.instructions()) {
      position = instruction.position();
      lower(instruction);
    }
    if (checked) {
      growStack(grow, entry);
    }
    return new FramedCode(
        code,
        depths,
        flags,
        (target.isWide() ? body.frameSize() : localSize) + framePointerSize,
        writesStackPointer);
  }

  /** A leaf needs no BP if it has no locals, and no stack check if its frame is small. */
  private void inferFlags() {
    boolean calls = false;
    boolean leaf = true;
    // The runtime resumes an interrupted Goexit with another frame's BP.
    framePointerIsSafe = !flags.contains(TextFlag.ASSEMBLY) && !flags.contains(TextFlag.NOPREEMPT);
    for (Instruction instruction : body.instructions()) {
      if (instruction.opcode() == Pseudo.CALL) {
        SymbolRef callee = Rewrites.destination(instruction);
        calls = true;
        // Careless assembly overwrites BP, which under gc only spoils profiles.
        framePointerIsSafe &= callee == null || callee.abi() == Abi.INTERNAL;
        leaf &= callee != null && RuntimeLayout.isCheckFailure(callee);
      }
    }
    if (!target.isWide()
        || (localSize == 0 && (flags.contains(TextFlag.ASSEMBLY) ? !calls : leaf))) {
      flags.add(TextFlag.NOFRAME);
    }
    int needed = localSize + (flags.contains(TextFlag.NOFRAME) ? 0 : word) + (calls ? word : 0);
    // On 386, assembly that is not marked keeps its check.
    if (leaf
        && (target.isWide() || !flags.contains(TextFlag.ASSEMBLY))
        && needed < RuntimeLayout.SMALL_FRAME) {
      flags.add(TextFlag.NOSPLIT);
    }
  }

  private void checkStack(Label grow) {
    Register goroutine = target.isWide() ? R14 : Registers.CX;
    Register lowest = target.isWide() ? R12 : Registers.AX;
    Op move = target.onWords(Op.MOVL, Op.MOVQ);
    Op compare = target.onWords(Op.CMPL, Op.CMPQ);
    if (!target.isWide() || body.name().abi() != Abi.INTERNAL) {
      lower(new Instruction(position, move, Memory.at(TLS, 0), goroutine));
    }
    Memory guard = Memory.at(goroutine, RuntimeLayout.stackGuardWord(body) * word);
    int frame = localSize + framePointerSize;
    int excess = frame - RuntimeLayout.SMALL_FRAME;
    // Preempting between the comparison and the branch could leave the branch a stale result.
    if (excess <= 0) {
      add(compare, SP, guard);
      setSafety(RuntimeLayout.UNSAFE_POINT);
    } else if (frame <= RuntimeLayout.BIG_FRAME) {
      add(target.onWords(Op.LEAL, Op.LEAQ), Memory.at(SP, -excess), lowest);
      add(compare, lowest, guard);
      setSafety(RuntimeLayout.UNSAFE_POINT);
    } else {
      add(move, SP, lowest);
      setSafety(RuntimeLayout.UNSAFE_POINT);
      add(target.onWords(Op.SUBL, Op.SUBQ), new Immediate(excess), lowest);
      add(Op.JCS, grow);
      add(compare, lowest, guard);
    }
    add(Op.JLS, grow);
    setSafety(body.usualSafety());
  }

  private void prologue() {
    if (framePointerSize != 0) {
      add(Op.PUSHQ, BP);
      depth += word;
      add(Op.MOVQ, SP, BP);
    }
    adjustStack(localSize);
    hasFrame = true;
  }

  private void epilogue() {
    if (depth != localSize + framePointerSize) {
      throw new AssemblyException(position, body.name().name() + ": unbalanced PUSH/POP");
    }
    adjustStack(-localSize);
    if (framePointerSize != 0) {
      add(Op.POPQ, BP);
    }
    assumeFrame(false);
  }

  private void assumeFrame(boolean present) {
    hasFrame = present;
    depth = present ? localSize + framePointerSize : 0;
  }

  private void leave(Instruction ret) {
    boolean hadFrame = hasFrame;
    if (hadFrame) {
      epilogue();
    }
    add(Rewrites.destination(ret) == null ? ret : ret.with(Pseudo.JMP, ret.operands()));
    assumeFrame(hadFrame);
  }

  private void follow(FrameMark mark) {
    switch (mark) {
      case OPEN -> prologue();
      case CLOSE -> epilogue();
      case PRESENT, ABSENT -> assumeFrame(mark == FrameMark.PRESENT);
    }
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
      add(spill.store(), spill.register(), Memory.at(SP, word + spill.offset()));
    }
    add(Pseudo.CALL, Memory.at(RuntimeLayout.moreStack(body)));
    setSafety(body.usualSafety());
    for (FunctionBody.Spill spill : body.spills()) {
      add(spill.load(), Memory.at(SP, word + spill.offset()), spill.register());
    }
    add(Pseudo.JMP, entry);
  }

  private void adjustStack(long bytes) {
    // A byte holds -128 but not 128, so that distance is shorter with the opposite instruction.
    if (bytes == 128 || (bytes < 0 && bytes != -128)) {
      add(target.onWords(Op.ADDL, Op.ADDQ), new Immediate(-bytes), SP);
    } else if (bytes != 0) {
      add(target.onWords(Op.SUBL, Op.SUBQ), new Immediate(bytes), SP);
    }
    depth += (int) bytes;
  }

  private void lower(Instruction written) {
    if (written.opcode() instanceof FrameMark mark) {
      follow(mark);
      return;
    }
    Instruction instruction = resolveOperands(Rewrites.apply(written, target.isWide()));
    Opcode opcode = instruction.opcode();
    if (opcode == Pseudo.RET) {
      leave(instruction);
    } else if (opcode == Op.ADJSP) {
      adjustStack(instruction.constant(0));
    } else if (opcode == Pseudo.PCDATA) {
      if (instruction.constant(0) == RuntimeLayout.PCDATA_UNSAFE_POINT) {
        safety = (int) instruction.constant(1);
      }
      add(instruction);
    } else if (ThreadLocals.mentions(instruction)) {
      reachThreadLocal(instruction);
    } else {
      add(instruction);
      followStackPointer(instruction);
    }
  }

  private void reachThreadLocal(Instruction instruction) {
    int before = safety;
    for (Iterator<Instruction> steps = threadLocals.expand(instruction).iterator();
        steps.hasNext(); ) {
      Instruction step = steps.next();
      if (!steps.hasNext() && threadLocals.pinsThread(instruction)) {
        setSafety(RuntimeLayout.UNSAFE_POINT);
      }
      add(step);
      followStackPointer(step);
    }
    setSafety(before);
  }

  private Instruction resolveOperands(Instruction instruction) {
    Operand[] operands = instruction.operands();
    for (int i = 0; i < operands.length; i++) {
      if (operands[i] instanceof Memory memory) {
        Memory resolved = resolve(memory);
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

  private Memory resolve(Memory memory) {
    if (memory.base() == Register.ARGUMENTS) {
      return inFrame(memory, memory.offset() + depth + word);
    } else if (memory.base() == Register.LOCALS) {
      return inFrame(memory, memory.offset() + depth - framePointerSize);
    }
    return memory;
  }

  /** An address from BP is a byte shorter than one from SP, and often has a shorter offset too. */
  private Memory inFrame(Memory memory, long aboveStackPointer) {
    long aboveFramePointer = aboveStackPointer - depth + framePointerSize;
    boolean shorter =
        aboveFramePointer == (byte) aboveFramePointer || aboveStackPointer > Byte.MAX_VALUE;
    return shorter && framePointerIsSafe && hasFrame && framePointerSize != 0
        ? memory.rebased(BP, aboveFramePointer)
        : memory.rebased(SP, aboveStackPointer);
  }

  private void followStackPointer(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Operand[] operands = instruction.operands();
    if (opcode == Op.PUSHQ || opcode == Op.PUSHFQ || opcode == Op.PUSHL || opcode == Op.PUSHFL) {
      depth += word;
    } else if (opcode == Op.POPQ || opcode == Op.POPFQ || opcode == Op.POPL || opcode == Op.POPFL) {
      depth -= word;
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
