package jgo.arch.risc;

import java.util.ArrayList;
import java.util.List;
import jgo.arch.AssemblyException;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.MachineCode;
import jgo.arch.Pseudo;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.tool.Diagnostic;

/** Lays out and encodes instructions that take one word each. */
public record Encoder(InstructionTable table, int noOperation) {
  public static final int WORD = 4;
  private static final int MINIMUM_ALIGNMENT = 8;
  private static final int MAXIMUM_ALIGNMENT = 2048;

  /** Returns where an instruction ends, given where it starts. */
  public static int end(Instruction instruction, int pc) {
    if (!(instruction.opcode() instanceof Pseudo pseudo)) {
      return pc + WORD;
    }
    return switch (pseudo) {
      case CALL, JMP, RET, UNDEF -> pc + WORD;
      case NOP, PCDATA, FUNCDATA, LABEL -> pc;
      case PCALIGN, PCALIGNMAX -> {
        int padding = -pc & alignment(instruction) - 1;
        yield pseudo == Pseudo.PCALIGN || padding <= instruction.constant(1) ? pc + padding : pc;
      }
    };
  }

  /** Tells whether an instruction is one that the processor runs. */
  public static boolean isReal(Instruction instruction) {
    return !isAlignment(instruction) && end(instruction, 0) != 0;
  }

  /** Places the labels, and returns where each instruction starts and then where the last ends. */
  public static int[] place(List<Instruction> code) {
    int[] offsets = new int[code.size() + 1];
    for (int i = 0; i < code.size(); i++) {
      Instruction instruction = code.get(i);
      if (instruction.opcode() == Pseudo.LABEL) {
        ((Label) instruction.operands()[0]).place(offsets[i]);
      }
      offsets[i + 1] = end(instruction, offsets[i]);
    }
    return offsets;
  }

  public MachineCode encode(List<Instruction> code) {
    int[] offsets = place(code);
    ByteSink bytes = new ByteSink(offsets[code.size()]);
    List<Relocation> relocations = new ArrayList<>();
    List<Diagnostic> faults = new ArrayList<>();
    int alignment = 0;
    for (int i = 0; i < code.size(); i++) {
      Instruction instruction = code.get(i);
      if (isAlignment(instruction)) {
        alignment = Math.max(alignment, alignment(instruction));
      } else if (offsets[i + 1] > offsets[i]) {
        Encoding word =
            table.encode(instruction, i + 1 < code.size() ? code.get(i + 1) : null, offsets[i]);
        if (word == null) {
          faults.addAll(instruction.error(table.explain(instruction)).faults());
        } else {
          bytes.putInt(word.bits());
          if (word.relocation() != null) {
            relocations.add(word.relocation());
          }
        }
      }
      while (bytes.size() < offsets[i + 1]) {
        bytes.putInt(noOperation);
      }
    }
    if (!faults.isEmpty()) {
      throw new AssemblyException(faults);
    }
    return new MachineCode(bytes.toArray(), offsets, relocations, alignment);
  }

  private static boolean isAlignment(Instruction instruction) {
    return instruction.opcode() == Pseudo.PCALIGN || instruction.opcode() == Pseudo.PCALIGNMAX;
  }

  private static int alignment(Instruction instruction) {
    long wanted = instruction.constant(0);
    if (Long.bitCount(wanted) != 1 || wanted < MINIMUM_ALIGNMENT || wanted > MAXIMUM_ALIGNMENT) {
      throw instruction.error("alignment must be a power of two in the range [8, 2048]");
    }
    return (int) wanted;
  }
}
