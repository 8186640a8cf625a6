package jgo.compile.backend.allocate;

import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.machine.Virtual;
import org.jspecify.annotations.Nullable;

/**
 * What the registers hold at the start or end of a block. A live value that none holds is in its
 * slot, or is a constant.
 *
 * @param saved the registers whose value is in its slot too
 */
record Snapshot(@Nullable Virtual[] holders, long occupied, long saved) {
  /** Returns a register that holds a value, or else where the value is. */
  int locate(Virtual value) {
    for (long rest = occupied; rest != 0; rest &= rest - 1) {
      if (holders[RegisterFile.first(rest)] == value) {
        return RegisterFile.first(rest);
      }
    }
    return value.isConstant ? Binding.NOWHERE : Binding.IN_SLOT;
  }

  /** Tells whether a live value could do without its registers. */
  boolean isSaved(Virtual value) {
    int location = locate(value);
    return location < 0 || RegisterFile.has(saved, location);
  }
}
