package jgo.compile.backend.abi;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import jgo.compile.backend.machine.FrameSlot;
import jgo.compile.ssa.CallSignature;
import jgo.compile.ssa.MemoryType;
import jgo.compile.ssa.Scalar;
import jgo.objfile.goobj.ByteSink;
import org.jspecify.annotations.Nullable;

/** The funcdata from which a traceback prints a function's arguments. */
public final class TracebackArguments {
  /** The offset, in {@link #accuracy}, of its one bitmap. */
  public static final int ACCURACY_INDEX = 1;

  private static final int MOST_COMPONENTS = 10;
  private static final int FIRST_OPERATOR = 0xf0;
  private static final int TOO_FAR = 0xfb;
  private static final int ELLIPSIS = 0xfc;
  private static final int CLOSE = 0xfd;
  private static final int OPEN = 0xfe;
  private static final int END = 0xff;

  private final ByteSink program = new ByteSink(32);
  private final IntArrayList registerOffsets = new IntArrayList();
  private final int wordSize;
  private int components;

  public TracebackArguments(ArgumentLayout layout, int wordSize) {
    this.wordSize = wordSize;
    for (ArgumentLayout.Placement parameter : layout.parameters) {
      if (!hasRoom()) {
        break;
      }
      describe(parameter);
    }
    program.putByte(END);
  }

  /** Returns the offsets, sizes and braces to print. */
  public byte[] program() {
    return program.toArray();
  }

  /**
   * Returns which slots of register arguments can be believed; the others are printed with a
   * question mark. Null means all.
   */
  public byte @Nullable [] accuracy(List<FrameSlot> slots) {
    int filled = 0;
    for (FrameSlot slot : slots) {
      int index = slot.isFilledOnEntry ? registerOffsets.indexOf((int) slot.offset) : -1;
      filled |= index < 0 ? 0 : 1 << index;
    }
    if (Integer.bitCount(filled) == registerOffsets.size()) {
      return null;
    }
    return new ByteSink(3).putByte(registerOffsets.getInt(0)).putShort(filled).toArray();
  }

  private void describe(ArgumentLayout.Placement parameter) {
    List<CallSignature.Part> parts = parameter.item().parts();
    if (parts != null && parts.size() == 1) {
      part(parameter, parts.getFirst());
      return;
    }
    MemoryType type = parameter.item().type();
    int step = Math.min(type.alignment(), wordSize);
    long count = parts == null ? type.size() / step : parts.size();
    program.putByte(OPEN);
    for (int i = 0; i < count && hasRoom(); i++) {
      part(
          parameter,
          parts == null
              ? new CallSignature.Part((long) i * step, Scalar.integer(step))
              : parts.get(i));
    }
    program.putByte(CLOSE);
    components += count == 0 ? 1 : 0;
  }

  private void part(ArgumentLayout.Placement parameter, CallSignature.Part part) {
    long offset = parameter.offset() + part.offset();
    components++;
    if (offset >= FIRST_OPERATOR) {
      program.putByte(TOO_FAR);
      return;
    }
    program.putByte((int) offset).putByte(part.type().size(wordSize));
    if (parameter.registers() != null) {
      registerOffsets.add((int) offset);
    }
  }

  /** Tells whether another component may be printed, and marks the omission if not. */
  private boolean hasRoom() {
    if (components >= MOST_COMPONENTS) {
      program.putByte(ELLIPSIS);
    }
    return components < MOST_COMPONENTS;
  }
}
