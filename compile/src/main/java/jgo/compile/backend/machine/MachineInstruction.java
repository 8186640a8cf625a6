package jgo.compile.backend.machine;

import jgo.arch.Opcode;
import jgo.compile.ssa.InlineSite;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * What the register allocator treats as one step: one instruction, or a short sequence. It reads
 * its uses, then writes its definitions; registers that it clobbers may change at any time.
 */
public sealed class MachineInstruction permits Transfer, ParallelTransfer {
  private static final Binding[] NO_BINDINGS = {};
  private static final Argument[] NO_ARGUMENTS = {};

  /** The instructions that some stage must recognise. */
  public enum Kind {
    ORDINARY,
    /** Keeps no register, and needs a stack map. */
    CALL,
    /** Its one use is a pointer, which must fault if it is nil. */
    NIL_CHECK,
    /** The slot that is its one argument starts a new life. */
    SLOT_BEGIN,
    JUMP,
    RETURN
  }

  /** Writes an instruction that is more than an opcode and its arguments. */
  @FunctionalInterface
  public interface Expansion {
    Expansion NOTHING = _ -> {};

    void write(Output out);
  }

  public Kind kind = Kind.ORDINARY;
  public final @Nullable Opcode opcode;
  public final @Nullable Expansion expansion;
  public final Argument[] arguments;
  public final Binding[] uses;
  public final Binding[] definitions;
  public long clobbers;

  /** The SSA value that it was selected for, if any. */
  public @Nullable Value origin;

  public int position;
  public @Nullable InlineSite site;

  /** Whether a panic before it differs from a panic after it. */
  public boolean isObservable;

  /** Whether it may be dropped if nothing uses its definitions. */
  public boolean isRemovable;

  /** The memory that it touches before it has any effect. */
  public @Nullable MemoryOperand access;

  /** The nil check that its access performs. */
  public @Nullable MachineInstruction standsFor;

  public boolean readsFlags;
  public boolean keepsFlags;

  /** The SSA value that it leaves in the flags, if any. */
  public @Nullable Value flagsHold;

  /** Whether setting the flags is all that it does. */
  public boolean onlySetsFlags;

  /** The registers that hold something while it runs. */
  public long occupied;

  /** For a call, the index of its stack map. */
  public int stackMap;

  /** Takes an opcode or an expansion. Its bindings are those within the arguments. */
  public MachineInstruction(
      @Nullable Opcode opcode, @Nullable Expansion expansion, Argument... arguments) {
    this.opcode = opcode;
    this.expansion = expansion;
    this.arguments = arguments;
    this.uses = bindings(collectUses(NO_BINDINGS));
    this.definitions = bindings(collectDefinitions(NO_BINDINGS));
    collectUses(uses);
    collectDefinitions(definitions);
  }

  MachineInstruction() {
    this(null, null, NO_ARGUMENTS);
    keepsFlags = true;
  }

  public final void takePosition(MachineInstruction other) {
    position = other.position;
    site = other.site;
  }

  private static Binding[] bindings(int count) {
    return count == 0 ? NO_BINDINGS : new Binding[count];
  }

  /** Counts the uses, and stores as many as there is room for. */
  private int collectUses(Binding[] into) {
    int count = 0;
    for (Argument argument : arguments) {
      if (argument instanceof Binding binding) {
        count = append(into, count, binding.defines ? binding.tied : binding);
      } else if (argument instanceof MemoryOperand memory) {
        if (memory.base() instanceof MemoryOperand.Pointer pointer) {
          count = append(into, count, pointer.binding());
        }
        count = append(into, count, memory.index());
      }
    }
    return count;
  }

  private int collectDefinitions(Binding[] into) {
    int count = 0;
    for (Argument argument : arguments) {
      if (argument instanceof Binding binding && binding.defines) {
        count = append(into, count, binding);
      }
    }
    return count;
  }

  private static int append(Binding[] into, int count, @Nullable Binding binding) {
    if (binding == null) {
      return count;
    }
    if (count < into.length) {
      into[count] = binding;
    }
    return count + 1;
  }
}
