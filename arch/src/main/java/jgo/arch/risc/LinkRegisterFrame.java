package jgo.arch.risc;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jgo.arch.AssemblyException;
import jgo.arch.FramedCode;
import jgo.arch.FunctionBody;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Modifier;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Address;
import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Indexed;
import jgo.arch.Operand.Memory;
import jgo.arch.Operand.Register;
import jgo.arch.Operand.Shifted;
import jgo.arch.Position;
import jgo.arch.Pseudo;
import jgo.arch.RuntimeLayout;
import jgo.arch.Target;
import jgo.arch.TextFlag;
import jgo.objfile.goobj.SymbolRef;
import jgo.objfile.tool.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Gives a function its frame, on a processor whose calls leave the return address in a register.
 * The code is the stack check, the prologue, the body with an epilogue at each RET, and the call
 * that grows the stack. A frame keeps the return address in its lowest word, and a leaf without
 * locals has no frame.
 */
public abstract class LinkRegisterFrame {
  protected final FunctionBody body;
  protected final Set<TextFlag> flags;
  protected final List<Instruction> code = new ArrayList<>();
  protected final IntArrayList depths = new IntArrayList();

  /** The bytes between the stack pointers of the caller and of the body. */
  protected int frameSize;

  protected Position position;
  protected int depth;
  protected int safety = RuntimeLayout.PCDATA_INITIAL;

  private final Target target;
  private final List<Diagnostic> faults = new ArrayList<>();
  private final int localSize;
  private boolean writesStackPointer;

  protected LinkRegisterFrame(FunctionBody body, Target target) {
    this.body = body;
    this.target = target;
    this.flags = body.flags();
    this.position = body.start();
    // Older assembly asks for no frame by subtracting the return address from its size.
    boolean declined = body.frameSize() == -target.wordSize();
    this.localSize = declined ? 0 : body.frameSize();
    if (declined) {
      flags.add(TextFlag.NOFRAME);
    }
  }

  /** Returns the size of a frame with so many bytes of locals and outgoing arguments. */
  protected abstract int frameSize(int locals);

  /** Tells whether a leaf with a small frame goes without a stack check even in assembly. */
  protected abstract boolean trustsSmallLeaves();

  /** Tells whether an instruction overwrites the link register. */
  protected abstract boolean isCall(Instruction instruction);

  protected abstract void checkStack(Label grow);

  protected abstract void prologue();

  protected abstract void epilogue(Instruction ret);

  /** Makes the smallest frame that a traceback can pass through, and counts it in the depth. */
  protected abstract void pushReturnAddress();

  /** Gives morestack the function's return address. */
  protected abstract void passReturnAddress();

  /** Adds the machine's instructions for one whose operands no longer depend on the frame. */
  protected abstract void emit(Instruction instruction);

  /** Returns by how much an instruction lowers the stack pointer, if that is plain to see. */
  protected abstract long stackGrowth(Instruction instruction);

  /** Completes the code, now that all of it is there. */
  protected abstract void finish();

  public final FramedCode build() {
    boolean checked = chooseFrame();
    Label entry = new Label();
    Label grow = new Label();
    setSafety(body.usualSafety());
    if (checked) {
      add(Pseudo.LABEL, entry);
      checkStack(grow);
      setSafety(body.usualSafety());
    }
    if (frameSize != 0) {
      prologue();
    }
    for (Instruction instruction : body.instructions()) {
      position = instruction.position();
      try {
        lower(instruction);
      } catch (AssemblyException fault) {
        faults.addAll(fault.faults());
      }
    }
    if (!faults.isEmpty()) {
      throw new AssemblyException(faults);
    }
    if (checked) {
      growStack(grow, entry);
    }
    finish();
    return new FramedCode(
        code, depths, flags, Math.max(frameSize - target.wordSize(), 0), writesStackPointer);
  }

  /** Returns the function that a CALL, JMP or RET names, if it names one. */
  protected static @Nullable SymbolRef destination(Instruction instruction) {
    Operand[] operands = instruction.operands();
    return operands.length == 1 && operands[0] instanceof Memory memory ? memory.symbol() : null;
  }

  protected final void emit(Opcode opcode, Operand... operands) {
    emit(new Instruction(position, opcode, operands));
  }

  protected final void add(Opcode opcode, Operand... operands) {
    add(new Instruction(position, opcode, operands));
  }

  protected final void add(Instruction instruction) {
    code.add(instruction);
    depths.add(depth);
  }

  protected final void setSafety(int value) {
    if (value != safety) {
      safety = value;
      add(Pseudo.PCDATA, new Immediate(RuntimeLayout.PCDATA_UNSAFE_POINT), new Immediate(value));
    }
  }

  /** Settles the frame's size, and returns whether the stack must be checked. */
  private boolean chooseFrame() {
    if (localSize < 0 || localSize % target.wordSize() != 0) {
      throw new AssemblyException(position, "unaligned or negative stack size " + localSize);
    } else if (localSize != 0 && flags.contains(TextFlag.NOFRAME)) {
      throw new AssemblyException(position, "NOFRAME functions must have a frame size of 0");
    }
    boolean compiled = !flags.contains(TextFlag.ASSEMBLY);
    boolean leaf = true;
    for (Instruction instruction : body.instructions()) {
      leaf &= !isCall(instruction) || (compiled && failsCheck(instruction));
    }
    if (leaf && localSize == 0) {
      flags.add(TextFlag.NOFRAME);
    }
    frameSize = flags.contains(TextFlag.NOFRAME) ? 0 : frameSize(localSize);
    if (leaf || frameSize == 0) {
      flags.add(TextFlag.LEAF);
    }
    if (leaf
        && frameSize < RuntimeLayout.SMALL_FRAME
        && (compiled || (frameSize != 0 && trustsSmallLeaves()))) {
      flags.add(TextFlag.NOSPLIT);
    }
    return frameSize != 0 && !flags.contains(TextFlag.NOSPLIT);
  }

  private static boolean failsCheck(Instruction call) {
    return destination(call) instanceof SymbolRef callee && RuntimeLayout.isCheckFailure(callee);
  }

  private void lower(Instruction written) {
    Instruction instruction = resolveOperands(written);
    Opcode opcode = instruction.opcode();
    if (Variant.baseOf(opcode).equals(Pseudo.RET.name())) {
      epilogue(instruction);
    } else if (opcode == Pseudo.CALL && frameSize == 0 && !flags.contains(TextFlag.ASSEMBLY)) {
      // A leaf makes its frame only once a check has failed. The call does not return.
      pushReturnAddress();
      add(instruction);
      add(Pseudo.UNDEF);
      depth = 0;
    } else if (!Encoder.isReal(instruction)) {
      if (opcode == Pseudo.PCDATA && instruction.constant(0) == RuntimeLayout.PCDATA_UNSAFE_POINT) {
        safety = (int) instruction.constant(1);
      }
      add(instruction);
    } else {
      emit(instruction);
      followStackPointer(instruction);
    }
  }

  private void followStackPointer(Instruction instruction) {
    Operand[] operands = instruction.operands();
    long growth = stackGrowth(instruction);
    depth += (int) growth;
    writesStackPointer |=
        growth == 0
            && operands.length > 0
            && operands[operands.length - 1] == target.convention().stackPointer()
            && !Variant.baseOf(instruction.opcode()).matches("(CMP|CMN|TST|TEQ)W?");
  }

  private Instruction resolveOperands(Instruction instruction) {
    Operand[] operands = instruction.operands();
    for (int i = 0; i < operands.length; i++) {
      Operand operand = operands[i];
      Memory memory =
          operand instanceof Address address
              ? address.memory()
              : operand instanceof Memory plain ? plain : null;
      if (memory != null
          && (memory.base() == Register.ARGUMENTS || memory.base() == Register.LOCALS)) {
        if ((Variant.suffixesOf(instruction.opcode()) & Updates.ANY) != 0) {
          throw instruction.error("a pseudo-register cannot be updated");
        }
        Memory resolved = resolve(memory);
        operands = operands.clone();
        operands[i] = operand instanceof Address ? new Address(resolved) : resolved;
      } else if (operand == memory
          && memory.base() != null
          && memory.scale() > 1
          && memory.offset() == 0) {
        // The compiler's scaled index, as assembly writes it.
        operands = operands.clone();
        operands[i] =
            new Indexed(
                memory.base(),
                new Shifted(
                    memory.index(), Modifier.LEFT, Integer.numberOfTrailingZeros(memory.scale())));
      }
    }
    return operands == instruction.operands()
        ? instruction
        : instruction.with(instruction.opcode(), operands);
  }

  /** The locals lie above this frame's return address, and the arguments above the caller's. */
  private Memory resolve(Memory memory) {
    int word = target.wordSize();
    int top =
        memory.base() == Register.ARGUMENTS
            ? frameSize + word
            : Math.min(localSize + word, frameSize);
    return memory.rebased(target.convention().stackPointer(), memory.offset() + top);
  }

  /** This runs before the prologue, although it stands last. */
  private void growStack(Label grow, Label entry) {
    position = body.start();
    depth -= frameSize;
    add(Pseudo.LABEL, grow);
    add(
        Pseudo.PCDATA,
        new Immediate(RuntimeLayout.PCDATA_STACK_MAP_INDEX),
        new Immediate(RuntimeLayout.PCDATA_INITIAL));
    setSafety(RuntimeLayout.UNSAFE_POINT);
    for (FunctionBody.Spill spill : body.spills()) {
      emit(spill.store(), spill.register(), slot(spill));
    }
    passReturnAddress();
    add(Pseudo.CALL, Memory.at(RuntimeLayout.moreStack(body)));
    setSafety(body.usualSafety());
    for (FunctionBody.Spill spill : body.spills()) {
      emit(spill.load(), slot(spill), spill.register());
    }
    add(Pseudo.JMP, entry);
    depth += frameSize;
  }

  private Memory slot(FunctionBody.Spill spill) {
    return Memory.at(target.convention().stackPointer(), target.wordSize() + spill.offset());
  }
}
