package jgo.compile.backend.arm64;

import jgo.arch.arm64.Mnemonic;
import jgo.compile.backend.Architecture;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.risc.Machine;
import jgo.compile.backend.risc.RiscIdioms;

/** The code that arm64 writes for the shared stages. */
public final class Arm64Idioms extends RiscIdioms {
  private static final Machine MACHINE = new Arm64Machine();

  private Arm64Idioms() {
    super(MACHINE, Arm64Machine.R16, Arm64Machine.F31);
  }

  public static Architecture architecture() {
    return new Architecture(
        MACHINE.file(),
        selector -> new Arm64Patterns(selector, MACHINE),
        new Arm64Idioms(),
        new Arm64Instructions());
  }

  @Override
  public void zeroOnEntry(Output out, FrameSlot slot) {
    BulkMemory.writeZero(out, MACHINE, out.memory(MemoryOperand.at(slot, 0)), slot.size);
  }

  @Override
  public void idle(Output out) {
    out.emit(Mnemonic.NOOP);
  }
}
