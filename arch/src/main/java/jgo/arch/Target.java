package jgo.arch;

import jgo.arch.Operand.Register;
import jgo.objfile.dwarf.Dwarf;
import jgo.objfile.tool.Platform;
import org.jspecify.annotations.Nullable;

/** An architecture under one operating system. It is immutable, and threads share it. */
public interface Target {
  /** Returns the target for a platform, or reports the platforms that have one. */
  static Target of(Platform platform) {
    return Targets.find(platform);
  }

  Platform platform();

  /** Returns the size of a pointer in bytes. */
  int wordSize();

  /** Returns the largest alignment that a Go type has. */
  int maximumAlignment();

  /** Returns the number that every frame's size is a multiple of. */
  int stackAlignment();

  /** Returns the bytes at the bottom of a frame, below the outgoing arguments. */
  int minimumFrameSize();

  /** Returns the number that every instruction's address is a multiple of. */
  int instructionAlignment();

  CallingConvention convention();

  default Dwarf dwarf() {
    return Dwarf.of(platform(), wordSize());
  }

  /** Returns the number that DWARF gives a register which carries arguments. */
  default int dwarfRegister(Register register) {
    throw new IllegalArgumentException(platform() + " passes no argument in " + register);
  }

  /** Returns the register with this name in assembly. */
  @Nullable Register register(String name);

  /** Tells whether a name, standing alone, is an operand. */
  default boolean isKeyword(String name) {
    return false;
  }

  /** Returns the instruction with this name in assembly, suffixes included. */
  @Nullable Opcode opcode(String name);

  /**
   * Adds the prologue, epilogues and stack growth to a function, and rewrites whatever the machine
   * has no instruction for.
   *
   * @param shared whether the code may end up in a shared library or position-independent program
   */
  FramedCode frame(FunctionBody body, boolean shared);

  /** Encodes the instructions and places their labels. */
  MachineCode encode(FramedCode code);

  /** Tells whether a function may make its frame on only some paths, with {@link FrameMark}s. */
  default boolean framesOnDemand() {
    return false;
  }
}
