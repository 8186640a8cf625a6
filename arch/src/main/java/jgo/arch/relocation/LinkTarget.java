package jgo.arch.relocation;

import java.util.Map;
import java.util.Optional;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolRef;
import jgo.objfile.tool.Platform;

/** An architecture, as the linker sees it. */
public interface LinkTarget {
  /** How an attempt to apply a relocation ended. */
  enum Outcome {
    APPLIED,
    OUT_OF_RANGE,
    MISALIGNED,
    UNSUPPORTED
  }

  /** Returns the target of a platform, if programs can be linked for it. */
  static Optional<LinkTarget> of(Platform platform) {
    return Optional.ofNullable(
        switch (platform.architecture()) {
          case "amd64" -> new X86LinkTarget(Long.BYTES, platform.os());
          case "386" -> new X86LinkTarget(Integer.BYTES, platform.os());
          case "arm64" -> new Arm64LinkTarget();
          case "arm" -> new ArmLinkTarget();
          default -> null;
        });
  }

  int pointerSize();

  /** Returns the unit in which pc tables count. */
  int pcQuantum();

  int functionAlignment();

  /** Returns the byte that fills the gaps between functions. */
  byte codePadding();

  /** Returns how many bytes a call pushes on the stack. */
  int callSize();

  /** Returns the offset of the call instruction that has a relocation at the given offset. */
  int callStart(int relocationOffset);

  /** Returns the number that DWARF gives the stack pointer. */
  int dwarfStackPointer();

  /** Returns DWARF's number for the link register or, without one, for the program counter. */
  int dwarfReturnAddress();

  boolean isDirectCall(RelocationType type);

  /** Returns the least alignment of data that states none, so that one instruction can reach it. */
  default int variableAlignment() {
    return 1;
  }

  /** Returns how many bytes a function uses below its own frame. */
  default int bytesBelowFrame() {
    return 0;
  }

  /** Returns the bytes by which the linker tells the runtime of the processor, by variable. */
  default Map<String, Integer> runtimeSettings() {
    return Map.of();
  }

  /** Returns the distance that a direct call no longer spans. */
  default long callReach() {
    return Long.MAX_VALUE;
  }

  /** Returns how far into its callee a direct call with an addend goes. */
  default long callOffset(long addend) {
    return addend;
  }

  /** Fills a symbol with a jump to any address. Only a target with a limited reach is asked. */
  default void writeTrampoline(Symbol trampoline, SymbolRef callee, long offset) {
    throw new UnsupportedOperationException();
  }

  /**
   * Applies a relocation of an instruction. Plain addresses and offsets are the linker's own work.
   *
   * @param at where the relocated field is in the image
   * @param place the address of that field
   * @param value the target's address, or 0 if there is no target, plus the addend or, for a direct
   *     call, its {@link #callOffset}
   */
  Outcome apply(RelocationType type, byte[] image, int at, int size, long place, long value);
}
