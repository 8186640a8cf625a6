package jgo.link.debug;

import jgo.link.runtime.FunctionTable;
import jgo.objfile.dwarf.LineProgram;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.ObjectFile;

/** The line section: for each unit, a header with its files and then its functions' sequences. */
final class LineTables {
  /** The number of operands of each standard opcode. */
  private static final byte[] OPERAND_COUNTS = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0};

  private static final int PATH = 1;
  private static final int DIRECTORY_INDEX = 2;
  private static final int FORM_STRING = 0x08;
  private static final int FORM_UNSIGNED = 0x0f;

  /** The file beside which the runtime keeps its script for gdb. */
  private static final String RUNTIME_FILE = "runtime/proc.go";

  private static final int PYTHON_FILE = 1;

  final ByteSink lines = new ByteSink(1 << 16);

  /** The section that has gdb load the runtime's script; empty if there is none. */
  final ByteSink scripts = new ByteSink();

  private final DebugOptions options;

  LineTables(DebugOptions options) {
    this.options = options;
  }

  /** Adds a unit's program and returns its offset. */
  int add(CompilationUnit unit) {
    int start = lines.size();
    lines.putInt(0);
    writeHeader(unit);
    ObjectFile file = unit.file;
    for (int position = 0; position < unit.functions.size(); position++) {
      int sequence = unit.auxiliary(position, Auxiliary.DWARF_LINES);
      if (sequence >= 0) {
        int base = unit.copy(sequence, lines);
        for (int r = file.firstRelocation(sequence); r < file.firstRelocation(sequence + 1); r++) {
          long address = unit.addresses.getLong(position) + file.relocationAddend(r);
          lines.setInteger(base + file.relocationOffset(r), file.relocationSize(r), address);
        }
      }
    }
    lines.setLengthAt(start);
    return start;
  }

  private void writeHeader(CompilationUnit unit) {
    boolean compact = options.dwarf().isCompact();
    if (compact) {
      lines.putShort(options.dwarf().version()).putByte(options.dwarf().wordSize()).putByte(0);
    } else {
      // Apple's tools read no later version of this header than 2.
      lines.putShort(2);
    }
    int start = lines.size();
    // Addresses count bytes, an instruction is one operation, and every row starts a statement.
    lines.putInt(0).putByte(1);
    if (compact) {
      lines.putByte(1);
    }
    lines.putByte(1).putByte(LineProgram.LINE_BASE).putByte(LineProgram.LINE_RANGE);
    lines.putByte(LineProgram.OPCODE_BASE).put(OPERAND_COUNTS);
    writeFiles(unit, compact);
    lines.setLengthAt(start);
  }

  /** Every file has its whole path, so the only directory is empty. */
  private void writeFiles(CompilationUnit unit, boolean compact) {
    if (compact) {
      lines.putByte(1).putByte(PATH).putByte(FORM_STRING).putVarint(1).putText("");
      lines.putByte(2).putByte(PATH).putByte(FORM_STRING);
      lines.putByte(DIRECTORY_INDEX).putByte(FORM_UNSIGNED);
      // The objects number their files from 1, as version 4 does.
      lines.putVarint(unit.file.fileCount() + 1).putText("?").putByte(0);
    } else {
      lines.putByte(0);
    }
    for (int number = 0; number < unit.file.fileCount(); number++) {
      String path = FunctionTable.fileName(unit.file.file(number), options.goRoot());
      lines.putText(path.isEmpty() ? "?" : path).putZeros(compact ? 1 : 3);
      if (scripts.size() == 0
          && path.endsWith(RUNTIME_FILE)
          && unit.unit.packagePath().equals("runtime")) {
        String sources = path.substring(0, path.length() - RUNTIME_FILE.length());
        scripts.putByte(PYTHON_FILE).putText(sources + "runtime/runtime-gdb.py");
      }
    }
    lines.putZeros(compact ? 0 : 1);
  }
}
