package jgo.link.debug;

import java.util.List;
import jgo.arch.relocation.LinkTarget;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.StoredFunction;

/** The frame section, which says how to unwind. It restates the functions' stack depths. */
final class FrameTable {
  private static final int VERSION = 3;
  private static final int DATA_FACTOR = -4;
  private static final int ADVANCE_SHORT = 0x40;
  private static final int LONGEST_SHORT_ADVANCE = 0x3f;
  private static final int ADVANCE_TWO_BYTES = 0x03;
  private static final int ADVANCE_FOUR_BYTES = 0x04;
  private static final int SAVED_AT = 0x05;
  private static final int UNDEFINED = 0x07;
  private static final int UNCHANGED = 0x08;
  private static final int DEFINE_FRAME = 0x0c;
  private static final int FRAME_OFFSET = 0x0e;
  private static final int SAVED_AT_SIGNED = 0x11;
  private static final int EQUALS_OFFSET = 0x14;

  private final ByteSink out = new ByteSink(1 << 16);
  private final LinkTarget target;
  private final int word;
  private final int returnAddress;
  private final boolean hasLinkRegister;

  private FrameTable(LinkTarget target) {
    this.target = target;
    this.word = target.pointerSize();
    this.returnAddress = target.dwarfReturnAddress();
    this.hasLinkRegister = target.callSize() == 0;
  }

  static ByteSink of(LinkTarget target, List<CompilationUnit> units) {
    FrameTable table = new FrameTable(target);
    table.writeCommonPart();
    for (CompilationUnit unit : units) {
      for (int position = 0; position < unit.functions.size(); position++) {
        table.writeFunction(unit, position);
      }
    }
    return table.out;
  }

  private void writeCommonPart() {
    int stackPointer = target.dwarfStackPointer();
    out.putInt(0).putInt(-1).putByte(VERSION).putText("");
    out.putVarint(1).putSignedVarint(DATA_FACTOR).putVarint(returnAddress);
    out.putByte(DEFINE_FRAME).putVarint(stackPointer).putVarint(target.callSize());
    if (hasLinkRegister) {
      out.putByte(UNCHANGED).putVarint(returnAddress);
      out.putByte(EQUALS_OFFSET).putVarint(stackPointer).putVarint(0);
    } else {
      out.putByte(SAVED_AT).putVarint(returnAddress).putVarint(-word / DATA_FACTOR);
    }
    out.align(word).setLengthAt(0);
  }

  private void writeFunction(CompilationUnit unit, int position) {
    ObjectFile file = unit.file;
    int function = unit.functions.getInt(position);
    int start = out.size();
    out.putInt(0).putInt(0).putInteger(word, unit.addresses.getLong(position));
    out.putInteger(word, file.size(function));
    boolean isTop =
        hasLinkRegister
            && StoredFunction.of(file, function) instanceof StoredFunction stored
            && (stored.flags() & FunctionInfo.TOP_FRAME) != 0;
    if (isTop) {
      out.putByte(UNDEFINED).putVarint(returnAddress);
    }
    int depths = unit.auxiliary(position, Auxiliary.PCSP);
    if (depths >= 0) {
      writeDepths(
          new PcTable.Runs(file.bytes(), file.dataPosition(depths), file.dataLength(depths)),
          hasLinkRegister && !isTop);
    }
    out.align(word).setLengthAt(start);
  }

  /** A function that has a frame keeps the link register at its bottom. */
  private void writeDepths(PcTable.Runs depths, boolean savesLink) {
    int pc = 0;
    while (depths.next()) {
      advance((depths.start() - pc) * target.pcQuantum());
      pc = depths.start();
      int depth = Math.max(0, depths.value());
      out.putByte(FRAME_OFFSET).putVarint(depth + target.callSize());
      if (savesLink && depth > 0) {
        out.putByte(SAVED_AT_SIGNED).putVarint(returnAddress).putSignedVarint(-depth / DATA_FACTOR);
      } else if (savesLink) {
        out.putByte(UNCHANGED).putVarint(returnAddress);
      }
    }
  }

  private void advance(int bytes) {
    if (bytes > Character.MAX_VALUE) {
      out.putByte(ADVANCE_FOUR_BYTES).putInt(bytes);
    } else if (bytes > LONGEST_SHORT_ADVANCE) {
      out.putByte(ADVANCE_TWO_BYTES).putShort(bytes);
    } else if (bytes > 0) {
      out.putByte(ADVANCE_SHORT | bytes);
    }
  }
}
