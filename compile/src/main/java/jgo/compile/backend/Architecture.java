package jgo.compile.backend;

import java.util.function.Function;
import jgo.arch.Target;
import jgo.arch.arm.Arm;
import jgo.arch.arm64.Arm64;
import jgo.arch.x86.X86;
import jgo.compile.backend.arm.ArmIdioms;
import jgo.compile.backend.arm64.Arm64Idioms;
import jgo.compile.backend.emit.Idioms;
import jgo.compile.backend.machine.RegisterFile;
import jgo.compile.backend.select.Patterns;
import jgo.compile.backend.select.Selector;
import jgo.compile.backend.x86.X86Idioms;
import jgo.compile.ssa.InstructionSet;
import jgo.objfile.tool.ToolException;

/** All that the back end needs to know of a processor. */
public record Architecture(
    RegisterFile registers,
    Function<Selector, Patterns> patterns,
    Idioms idioms,
    InstructionSet instructions) {
  /** Takes the processor's level, as {@link CodeOptions} has it. */
  public static Architecture of(Target target, int level) {
    return switch (target) {
      case X86 _ -> X86Idioms.architecture(target.wordSize(), level);
      case Arm64 _ -> Arm64Idioms.architecture();
      case Arm _ -> ArmIdioms.architecture();
      default -> throw new ToolException("no code generator for " + target.platform());
    };
  }
}
