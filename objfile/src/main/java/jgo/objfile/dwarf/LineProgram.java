package jgo.objfile.dwarf;

import java.util.Objects;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;

/** Encodes a function's files and lines as a sequence of a line program. */
public final class LineProgram {
  /** The parameters of the special opcodes, which the linker puts in each program's header. */
  public static final int LINE_BASE = -4;

  public static final int LINE_RANGE = 10;
  public static final int OPCODE_BASE = 11;

  private static final int LONGEST_STEP = (0xff - OPCODE_BASE - (LINE_RANGE - 1)) / LINE_RANGE;
  private static final int EXTENDED = 0;
  private static final int ADVANCE_PC = 2;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int PROLOGUE_END = 10;
  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;

  private final ByteSink out;
  private int pc;
  private int file = 1;
  private int line = 1;

  private LineProgram(ByteSink out) {
    this.out = out;
  }

  static Symbol of(FunctionDescription description, Symbol function, int[] fileNumbers) {
    Fragment fragment = new Fragment(description.dwarf(), "", SymbolKind.DWARF_LINES);
    fragment.out.putByte(EXTENDED).putByte(1 + description.dwarf().wordSize()).putByte(SET_ADDRESS);
    fragment.address(function, 0);
    LineProgram program = new LineProgram(fragment.out);
    program.addRows(description, Objects.requireNonNull(function.function()), fileNumbers);
    fragment.out.putByte(ADVANCE_PC).putVarint(function.size() - program.pc);
    fragment.out.putByte(EXTENDED).putByte(1).putByte(END_SEQUENCE);
    return fragment.finish();
  }

  private void addRows(FunctionDescription description, FunctionInfo info, int[] fileNumbers) {
    PcTable.Runs files = description.runs(info.pcfile());
    PcTable.Runs lines = description.runs(info.pcline());
    int quantum = description.quantum();
    int prologueEnd = Math.floorDiv(description.prologueEnd(), quantum);
    int at = 0;
    while (files.reach(at) && lines.reach(at)) {
      if (files.value() >= 0) {
        if (at == prologueEnd) {
          out.putByte(PROLOGUE_END);
        }
        addRow(at * quantum, fileNumbers[files.value()], lines.value());
      }
      int next = Math.min(files.end(), lines.end());
      at = at < prologueEnd ? Math.min(next, prologueEnd) : next;
    }
  }

  private void addRow(int newPc, int newFile, int newLine) {
    if (newFile != file) {
      out.putByte(SET_FILE).putVarint(newFile);
    }
    int lines = newLine - line;
    if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
      out.putByte(ADVANCE_LINE).putSignedVarint(lines);
      lines = 0;
    }
    int bytes = newPc - pc;
    if (bytes > LONGEST_STEP) {
      out.putByte(ADVANCE_PC).putVarint(bytes);
      bytes = 0;
    }
    out.putByte(OPCODE_BASE + lines - LINE_BASE + bytes * LINE_RANGE);
    pc = newPc;
    file = newFile;
    line = newLine;
  }
}
