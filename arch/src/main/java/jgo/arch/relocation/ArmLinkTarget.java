package jgo.arch.relocation;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolRef;

/**
 * Relocations of arm. Addresses are whole words among the code. The only thread-local word is g.
 */
final class ArmLinkTarget implements LinkTarget {
  /** A thread's variables follow two words that belong to the C library. */
  private static final int G_OFFSET = 8;

  /** A jump counts from two instructions ahead of itself. */
  private static final int PC_AHEAD = 8;

  private static final int JUMP_BITS = 24;
  private static final int JUMP_THROUGH_NEXT_WORD = 0xe51ff004;

  @Override
  public int pointerSize() {
    return 4;
  }

  @Override
  public int pcQuantum() {
    return 4;
  }

  @Override
  public int functionAlignment() {
    return 4;
  }

  @Override
  public byte codePadding() {
    return 0;
  }

  @Override
  public int callSize() {
    return 0;
  }

  @Override
  public int callStart(int relocationOffset) {
    return relocationOffset;
  }

  @Override
  public int dwarfStackPointer() {
    return 13;
  }

  @Override
  public int dwarfReturnAddress() {
    return 14;
  }

  @Override
  public boolean isDirectCall(RelocationType type) {
    return type == RelocationType.CALLARM;
  }

  @Override
  public long callReach() {
    return (4L << JUMP_BITS - 1) - PC_AHEAD;
  }

  /** The addend is the whole instruction, as it would be if the callee were at the call itself. */
  @Override
  public long callOffset(long addend) {
    return 4L * ((int) addend << Byte.SIZE >> Byte.SIZE) + PC_AHEAD;
  }

  @Override
  public void writeTrampoline(Symbol trampoline, SymbolRef callee, long offset) {
    trampoline.putInteger(0, 4, JUMP_THROUGH_NEXT_WORD).putAddress(4, 4, callee, offset);
  }

  @Override
  public Map<String, Integer> runtimeSettings() {
    return ImmutableMap.of("runtime.goarm", 7, "runtime.goarmsoftfp", 0);
  }

  @Override
  public Outcome apply(
      RelocationType type, byte[] image, int at, int size, long place, long value) {
    return switch (type) {
      case CALLARM -> Fields.putSigned(image, at, value - place - PC_AHEAD >> 2, JUMP_BITS, 0);
      case TLS_LE -> Fields.putSigned(image, at, G_OFFSET, Integer.SIZE, 0);
      default -> Outcome.UNSUPPORTED;
    };
  }
}
