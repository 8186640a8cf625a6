package jgo.compile.backend.select;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.backend.SourceLines;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Drops a nil check when an access through the same pointer follows and would fault instead. */
public final class NilChecks {
  /** The runtime takes a fault below this address for a nil dereference. */
  private static final int GUARD_SIZE = 4096;

  private final SourceLines lines;

  /** The checks since the last observable effect. Being of one line, they may be reordered. */
  private final List<MachineInstruction> open = new ArrayList<>();

  private NilChecks(SourceLines lines) {
    this.lines = lines;
  }

  public static void fold(MachineFunction function, SourceLines lines) {
    NilChecks folder = new NilChecks(lines);
    for (MachineBlock block : function.blocks) {
      folder.open.clear();
      boolean folded = false;
      for (MachineInstruction instruction : block.instructions) {
        folded |= folder.visit(instruction);
      }
      if (folded) {
        block.instructions.removeIf(
            each -> each.kind == MachineInstruction.Kind.NIL_CHECK && each.isRemovable);
      }
    }
  }

  private boolean visit(MachineInstruction instruction) {
    if (instruction.kind == MachineInstruction.Kind.NIL_CHECK) {
      if (!open.isEmpty() && !onOneLine(open.getFirst(), instruction)) {
        open.clear();
      }
      open.add(instruction);
      return false;
    }
    for (int i = open.size() - 1; i >= 0; i--) {
      MachineInstruction check = open.get(i);
      Virtual pointer = check.uses[0].value;
      if (faultsOnNil(instruction.access, pointer)) {
        instruction.standsFor = check;
        check.isRemovable = true;
        open.remove(i);
      } else if (reads(instruction, pointer)) {
        open.remove(i);
      }
    }
    if (instruction.isObservable) {
      open.clear();
    }
    return instruction.standsFor != null;
  }

  private boolean onOneLine(MachineInstruction first, MachineInstruction second) {
    return first.site == second.site
        && first.position != 0
        && second.position != 0
        && lines.line(first.position) == lines.line(second.position);
  }

  private static boolean faultsOnNil(@Nullable MemoryOperand access, Virtual pointer) {
    return access != null
        && access.base() instanceof MemoryOperand.Pointer base
        && base.binding().value == pointer
        && access.index() == null
        && access.offset() >= 0
        && access.offset() < GUARD_SIZE;
  }

  private static boolean reads(MachineInstruction instruction, Virtual value) {
    for (Binding use : instruction.uses) {
      if (use.value == value) {
        return true;
      }
    }
    return false;
  }
}
