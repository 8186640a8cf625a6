package jgo.arch.relocation;

import jgo.objfile.goobj.Bytes;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolRef;

/**
 * Relocations of arm64. An address takes two instructions: ADRP finds its page, and the next adds
 * the rest. The only thread-local word is g.
 */
final class Arm64LinkTarget implements LinkTarget {
  /** A thread's variables follow two words that belong to the C library. */
  private static final int G_OFFSET = 16;

  private static final int PAGE_BITS = 12;
  private static final int JUMP_BITS = 26;
  private static final int REGISTER_MASK = 31;
  private static final int NO_OPERATION = 0xd503201f;
  private static final int MOVE_CONSTANT = 0xd2800000;

  /** ADRP and ADD into R16, which no call keeps, and a jump to it. */
  private static final int[] TRAMPOLINE = {0x90000010, 0x91000210, 0xd61f0200};

  @Override
  public int pointerSize() {
    return 8;
  }

  @Override
  public int pcQuantum() {
    return 4;
  }

  @Override
  public int functionAlignment() {
    return 16;
  }

  @Override
  public int variableAlignment() {
    return pointerSize();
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
  public int bytesBelowFrame() {
    return pointerSize();
  }

  @Override
  public int callStart(int relocationOffset) {
    return relocationOffset;
  }

  @Override
  public boolean isDirectCall(RelocationType type) {
    return type == RelocationType.CALLARM64;
  }

  @Override
  public long callReach() {
    return 4L << JUMP_BITS - 1;
  }

  @Override
  public void writeTrampoline(Symbol trampoline, SymbolRef callee, long addend) {
    for (int i = 0; i < TRAMPOLINE.length; i++) {
      trampoline.putInteger(4 * i, 4, TRAMPOLINE[i]);
    }
    trampoline.add(new Relocation(0, 8, RelocationType.ADDRARM64, callee, addend));
  }

  @Override
  public Outcome apply(
      RelocationType type, byte[] image, int at, int size, long place, long value) {
    return switch (type) {
      case CALLARM64 -> Fields.putSigned(image, at, value - place >> 2, JUMP_BITS, 0);
      case ADDRARM64, ARM64_PCREL_LDST8 -> putAddress(image, at, place, value, 0);
      case ARM64_PCREL_LDST16 -> putAddress(image, at, place, value, 1);
      case ARM64_PCREL_LDST32 -> putAddress(image, at, place, value, 2);
      case ARM64_PCREL_LDST64 -> putAddress(image, at, place, value, 3);
      case ARM64_TLS_LE -> Fields.putSigned(image, at, G_OFFSET, Short.SIZE, 5);
      case ARM64_TLS_IE -> {
        // A program needs no table to know where its own variable is.
        int register = Bytes.getInt(image, at + 4) & REGISTER_MASK;
        Bytes.put(image, at, 4, NO_OPERATION);
        Bytes.put(image, at + 4, 4, MOVE_CONSTANT | G_OFFSET << 5 | register);
        yield Outcome.APPLIED;
      }
      default -> Outcome.UNSUPPORTED;
    };
  }

  /** A load or store counts the rest in units of its own size. */
  private static Outcome putAddress(byte[] image, int at, long place, long value, int scale) {
    if (Long.numberOfTrailingZeros(value) < scale) {
      return Outcome.MISALIGNED;
    }
    long pages = (value >> PAGE_BITS) - (place >> PAGE_BITS);
    Fields.put(image, at, pages, 2, 29);
    Fields.put(image, at + 4, (value & (1 << PAGE_BITS) - 1) >> scale, PAGE_BITS, 10);
    return Fields.putSigned(image, at, pages >> 2, 19, 5);
  }

  @Override
  public int dwarfStackPointer() {
    return 31;
  }

  @Override
  public int dwarfReturnAddress() {
    return 30;
  }
}
