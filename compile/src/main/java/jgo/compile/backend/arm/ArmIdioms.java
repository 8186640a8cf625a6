package jgo.compile.backend.arm;

import static jgo.arch.arm.Registers.LINK;

import jgo.arch.Operand.Immediate;
import jgo.arch.Operand.Register;
import jgo.arch.arm.Mnemonic;
import jgo.arch.arm.Registers;
import jgo.compile.backend.Architecture;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Output;
import jgo.compile.backend.risc.Machine;
import jgo.compile.backend.risc.RiscIdioms;
import jgo.compile.ssa.InstructionSet;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Scalar;
import org.jspecify.annotations.Nullable;

/** The code that arm writes for the shared stages. */
public final class ArmIdioms extends RiscIdioms implements InstructionSet {
  private static final Machine MACHINE = new ArmMachine();

  /** A function that writes to the link register gets a frame, which keeps its return address. */
  private ArmIdioms() {
    super(MACHINE, LINK, Registers.FLOAT_TEMPORARY);
  }

  public static Architecture architecture() {
    ArmIdioms idioms = new ArmIdioms();
    return new Architecture(
        MACHINE.file(), selector -> new ArmPatterns(selector, MACHINE), idioms, idioms);
  }

  @Override
  public void zeroOnEntry(Output out, FrameSlot slot) {
    Register zero = Registers.GENERAL.get(0);
    out.emit(Mnemonic.MOVW, new Immediate(0), zero);
    BulkMemory.writeZero(
        out,
        MACHINE,
        out.memory(MemoryOperand.at(slot, 0)),
        slot.size,
        zero,
        Registers.GENERAL.get(1));
  }

  @Override
  public void idle(Output out) {
    out.emit(Mnemonic.MOVW, ArmMachine.SCRATCH, ArmMachine.SCRATCH);
  }

  @Override
  public boolean has(Op op, Scalar type) {
    return switch (op) {
      case POPULATION_COUNT,
          DIVIDE_WIDE,
          FLOAT_UNFUSED,
          FLOAT_FLOOR,
          FLOAT_CEILING,
          FLOAT_TRUNCATE,
          FLOAT_ROUND,
          FLOAT_ROUND_TO_EVEN ->
          false;
      default -> type != Scalar.I64;
    };
  }

  @Override
  public @Nullable String featureFlag(Op op) {
    return op == Op.FLOAT_MULTIPLY_ADD ? "armHasVFPv4" : null;
  }
}
