package jgo.compile.backend.debug;

import jgo.compile.backend.frame.Frame;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MachineFunction;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.SourceVariable;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Where one part of a variable is, if it is anywhere that a debugger can rely on. */
sealed interface Home {
  /** In a slot, at an offset. */
  record Stored(FrameSlot slot, long offset) implements Home {}

  /** Nowhere, since it is the address of a place in the frame. */
  record Address(FrameSlot slot, long offset) implements Home {}

  /** At the address that a slot holds. */
  record Indirect(FrameSlot slot) implements Home {}

  record Constant(long bits) implements Home {}

  /** Returns the homes of a variable's parts, or the one home of a variable in memory. */
  static @Nullable Home[] of(SourceVariable variable, MachineFunction function, Frame frame) {
    @Nullable Home[] homes = new Home[variable.values().length];
    for (int part = 0; part < homes.length; part++) {
      Home home =
          variable.values()[part] instanceof Value value
              ? ofValue(value.resolve(), function, frame)
              : null;
      homes[part] =
          switch (variable.storage()) {
            case PARTS -> home;
            case ADDRESS ->
                switch (home) {
                  case Address(FrameSlot slot, long offset) -> new Stored(slot, offset);
                  case Stored(FrameSlot slot, _) -> new Indirect(slot);
                  case null, default -> null;
                };
            case CELL -> home instanceof Address(FrameSlot slot, _) ? new Indirect(slot) : null;
          };
    }
    return homes;
  }

  private static @Nullable Home ofValue(Value value, MachineFunction function, Frame frame) {
    if (value instanceof Value.Literal literal) {
      return new Constant(literal.bits);
    }
    if (function.addressesOfValues[value.id()] instanceof MemoryOperand place) {
      return place.base() instanceof FrameSlot slot
              && (slot.isArgument || frame.lifetime(slot) != null)
          ? new Address(slot, place.offset())
          : null;
    }
    return function.virtualsOfValues[value.id()] instanceof Virtual virtual
            && virtual.slot instanceof FrameSlot slot
            && frame.lifetime(slot) != null
        ? new Stored(slot, 0)
        : null;
  }
}
