package jgo.arch;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.Operand.Memory;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.PcTable;
import org.jspecify.annotations.Nullable;

/** Derives a function's pc-value tables and funcdata from its laid-out instructions. */
final class PcTables {
  /** The runtime counts a function's funcdata in one byte; PCDATA tables get the same limit. */
  private static final int MAXIMUM_INDEX = 254;

  private final FunctionInfo info;
  private final int quantum;
  private final List<@Nullable PcTable> pcData = new ArrayList<>();

  PcTables(FunctionInfo info, int quantum) {
    this.info = info;
    this.quantum = quantum;
  }

  void record(FramedCode code, int[] offsets) {
    PcTable depths = new PcTable(quantum, 0);
    PcTable files = new PcTable(quantum, -1);
    PcTable lines = new PcTable(quantum, -1);
    PcTable inlining = new PcTable(quantum, Position.NOT_INLINED);
    List<Instruction> instructions = code.instructions();
    Position previous = null;
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      int pc = offsets[i];
      if (instruction.opcode() == Pseudo.PCDATA) {
        addPcData(instruction, pc);
      } else if (instruction.opcode() == Pseudo.FUNCDATA) {
        addFuncData(instruction);
      } else if (offsets[i + 1] > pc) {
        depths.set(pc, code.stackDepths().getInt(i));
        if (instruction.position() != previous) {
          previous = instruction.position();
          files.set(pc, info.fileIndex(previous.file()));
          lines.set(pc, previous.line());
          inlining.set(pc, previous.inlineIndex());
        }
      }
    }
    int size = offsets[instructions.size()];
    info.setPcsp(depths.finish(size)).setPcfile(files.finish(size));
    info.setPcline(lines.finish(size)).setPcinline(inlining.finish(size));
    for (int index = 0; index < pcData.size(); index++) {
      PcTable table = pcData.get(index);
      if (table != null) {
        info.setPcdata(index, table.finish(size));
      }
    }
  }

  private void addPcData(Instruction instruction, int pc) {
    int index = index(instruction);
    long value = instruction.constant(1);
    if (value != (int) value) {
      throw instruction.error("the value does not fit in 32 bits");
    }
    while (pcData.size() <= index) {
      pcData.add(null);
    }
    // A table that never leaves its initial value is left out.
    PcTable table = pcData.get(index);
    if (table == null && value != RuntimeLayout.PCDATA_INITIAL) {
      table = new PcTable(quantum, RuntimeLayout.PCDATA_INITIAL);
      pcData.set(index, table);
    }
    if (table != null) {
      table.set(pc, (int) value);
    }
  }

  private void addFuncData(Instruction instruction) {
    int index = index(instruction);
    if (!(instruction.operands()[1] instanceof Memory memory)
        || memory.symbol() == null
        || memory.offset() != 0) {
      throw instruction.error("operand 2 must be a symbol");
    }
    if (index < info.funcdata().size() && info.funcdata().get(index) != null) {
      throw instruction.error("multiple definitions for FUNCDATA $" + index);
    }
    info.setFuncdata(index, memory.symbol());
  }

  private static int index(Instruction instruction) {
    if (instruction.operands().length != 2) {
      throw instruction.error("wrong number of operands");
    }
    long index = instruction.constant(0);
    if (index < 0 || index > MAXIMUM_INDEX) {
      throw instruction.error("operand 1 must be between 0 and " + MAXIMUM_INDEX);
    }
    return (int) index;
  }
}
