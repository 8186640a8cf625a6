package jgo.compile.backend.select;

import java.util.List;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MachineBlock;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MachineInstruction;
import jgo.compile.ssa.Value;

/**
 * Selection sets the flags afresh for each instruction that reads them. This drops the setting when
 * they already hold the same value, which chains carries and shares comparisons.
 */
public final class FlagReuse {
  private FlagReuse() {}

  public static void apply(MachineFunction function) {
    for (MachineBlock block : function.blocks) {
      if (dropRepeats(block.instructions)) {
        block.instructions.removeIf(FlagReuse::isUseless);
      }
    }
  }

  private static boolean dropRepeats(List<MachineInstruction> instructions) {
    boolean dropped = false;
    Value held = null;
    for (MachineInstruction instruction : instructions) {
      if (instruction.onlySetsFlags && held != null && instruction.flagsHold == held) {
        instruction.isRemovable = true;
        dropped = true;
        for (Binding use : instruction.uses) {
          use.value.useCount--;
        }
      } else if (!instruction.keepsFlags) {
        held = instruction.flagsHold;
      }
    }
    return dropped;
  }

  private static boolean isUseless(MachineInstruction instruction) {
    boolean useless = instruction.isRemovable;
    for (Binding definition : instruction.definitions) {
      useless &= definition.value.useCount == 0;
    }
    return useless;
  }
}
