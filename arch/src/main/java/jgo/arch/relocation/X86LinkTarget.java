package jgo.arch.relocation;

import jgo.objfile.goobj.Bytes;
import jgo.objfile.goobj.RelocationType;

/**
 * Relocations of amd64 and 386. A pc-relative field counts from its own end; where an immediate
 * follows it, the producer has put the difference in the addend. The only thread-local word is g.
 */
final class X86LinkTarget implements LinkTarget {
  /** Apple keeps a slot of each thread's block for Go. On Linux, g lies just below the block. */
  private static final int DARWIN_G_OFFSET = 0x30;

  private static final byte INT3 = (byte) 0xcc;
  private static final byte MOVE_FROM_MEMORY = (byte) 0x8b;
  private static final byte MOVE_IMMEDIATE = (byte) 0xc7;
  private static final int REX_W = 0x48;

  private final int word;
  private final int goroutineOffset;

  X86LinkTarget(int word, String os) {
    this.word = word;
    this.goroutineOffset = os.equals("darwin") ? DARWIN_G_OFFSET : -word;
  }

  @Override
  public int pointerSize() {
    return word;
  }

  @Override
  public int pcQuantum() {
    return 1;
  }

  @Override
  public int functionAlignment() {
    return 4 * word;
  }

  @Override
  public byte codePadding() {
    return INT3;
  }

  @Override
  public int callSize() {
    return word;
  }

  @Override
  public int callStart(int relocationOffset) {
    return relocationOffset - 1;
  }

  @Override
  public int dwarfStackPointer() {
    return word == Long.BYTES ? 7 : 4;
  }

  @Override
  public int dwarfReturnAddress() {
    return word == Long.BYTES ? 16 : 8;
  }

  @Override
  public boolean isDirectCall(RelocationType type) {
    return type == RelocationType.CALL;
  }

  @Override
  public Outcome apply(
      RelocationType type, byte[] image, int at, int size, long place, long value) {
    return switch (type) {
      case CALL, PCREL -> putSigned(image, at, size, value - (place + size));
      case TLS_LE -> putSigned(image, at, size, goroutineOffset + value);
      case TLS_IE -> loadConstantInstead(image, at, size);
      default -> Outcome.UNSUPPORTED;
    };
  }

  /** Turns the load of g's offset from the GOT, which a program does not need, into a constant. */
  private Outcome loadConstantInstead(byte[] image, int at, int size) {
    if (image[at - 2] != MOVE_FROM_MEMORY) {
      return Outcome.UNSUPPORTED;
    }
    // The register moves from ModRM's reg field to its r/m field, and from REX.R to REX.B.
    image[at - 3] = (byte) (REX_W | image[at - 3] >> 2 & 1);
    image[at - 2] = MOVE_IMMEDIATE;
    image[at - 1] = (byte) (0xc0 | image[at - 1] >> 3 & 7);
    return putSigned(image, at, size, goroutineOffset);
  }

  private static Outcome putSigned(byte[] image, int at, int size, long value) {
    int unusedBits = 64 - 8 * size;
    if (value << unusedBits >> unusedBits != value) {
      return Outcome.OUT_OF_RANGE;
    }
    Bytes.put(image, at, size, value);
    return Outcome.APPLIED;
  }
}
