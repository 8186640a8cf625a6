package jgo.arch.x86;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import jgo.arch.AssemblyException;
import jgo.arch.FramedCode;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.MachineCode;
import jgo.arch.Operand;
import jgo.arch.Pseudo;
import jgo.arch.TextFlag;
import jgo.objfile.goobj.ByteSink;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.tool.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Places a function's instructions. All but branches and padding are encoded once. Branches start
 * short, and those that do not reach grow until all do.
 */
final class Layout {
  /** A short function then lies in one of the blocks that the processor fetches. */
  private static final int COMPILED_ALIGNMENT = 32;

  private static final int MINIMUM_ALIGNMENT = 8;
  private static final int MAXIMUM_ALIGNMENT = 2048;
  private static final Forms JUMP = FormNotation.parse("rel8: EB; rel32: E9", Width.LONG);

  /** The no-ops that Intel recommends, by length less one. */
  private static final String[] NO_OPS = {
    "90",
    "6690",
    "0f1f00",
    "0f1f4000",
    "0f1f440000",
    "660f1f440000",
    "0f1f8000000000",
    "0f1f840000000000",
    "660f1f840000000000"
  };

  private final Instruction[] code;

  private final int missing;
  private final ByteSink encoded;
  private final Encoder encoder;

  /** Where each instruction's fixed bytes start among the encoded ones. */
  private final int[] encodedStarts;

  /** The present form of each instruction that branches to a label. */
  private final @Nullable Form[] branches;

  /** Each instruction's size, which is zero for padding. */
  private final int[] sizes;

  private final int[] offsets;
  private int alignment;

  Layout(X86 target, FramedCode framed) {
    missing = Form.missingIn(target);
    code = framed.instructions().toArray(new Instruction[0]);
    boolean handwritten = framed.flags().contains(TextFlag.ASSEMBLY);
    alignment = handwritten ? 0 : COMPILED_ALIGNMENT;
    encoded = new ByteSink(code.length * 4);
    encoder = new Encoder(target, encoded, handwritten);
    encodedStarts = new int[code.length + 1];
    branches = new Form[code.length];
    sizes = new int[code.length];
    offsets = new int[code.length + 1];
  }

  MachineCode build() {
    encodeAll();
    do {
      place();
    } while (growBranches());
    return new MachineCode(bytes(), offsets, relocations(), alignment);
  }

  private void encodeAll() {
    List<Diagnostic> faults = new ArrayList<>();
    for (int i = 0; i < code.length; i++) {
      try {
        encode(i);
      } catch (AssemblyException fault) {
        faults.addAll(fault.faults());
      }
      encodedStarts[i + 1] = encoded.size();
    }
    if (!faults.isEmpty()) {
      throw new AssemblyException(faults);
    }
  }

  private void encode(int i) {
    Instruction instruction = code[i];
    Operand[] operands = instruction.operands();
    Forms forms =
        operands.length == 1 && operands[0] instanceof Label ? branchForms(instruction) : null;
    if (forms != null) {
      shapeBranch(i, forms.select(instruction, new long[] {Shape.LABEL}, Suffix.NONE, missing));
    } else if (isAlignment(instruction)) {
      long wanted = instruction.constant(0);
      if (Long.bitCount(wanted) != 1 || wanted < MINIMUM_ALIGNMENT || wanted > MAXIMUM_ALIGNMENT) {
        throw instruction.error("alignment must be a power of two in the range [8, 2048]");
      }
      alignment = Math.max(alignment, (int) wanted);
    } else {
      encoder.encode(instruction);
      sizes[i] = encoded.size() - encodedStarts[i];
    }
  }

  private static @Nullable Forms branchForms(Instruction instruction) {
    if (instruction.opcode() instanceof MachineOpcode opcode) {
      return opcode.forms();
    }
    return instruction.opcode() == Pseudo.JMP ? JUMP : null;
  }

  private static boolean isAlignment(Instruction instruction) {
    return instruction.opcode() == Pseudo.PCALIGN || instruction.opcode() == Pseudo.PCALIGNMAX;
  }

  private void shapeBranch(int i, Form form) {
    branches[i] = form;
    sizes[i] = form.opcode().length + form.slots()[0].size();
  }

  private void place() {
    int pc = 0;
    for (int i = 0; i < code.length; i++) {
      Instruction instruction = code[i];
      offsets[i] = pc;
      if (sizes[i] != 0) {
        pc += sizes[i];
      } else if (instruction.opcode() == Pseudo.LABEL) {
        label(i).place(pc);
      } else if (isAlignment(instruction)) {
        int padding = -pc & (int) instruction.constant(0) - 1;
        pc +=
            instruction.opcode() == Pseudo.PCALIGN || padding <= instruction.constant(1)
                ? padding
                : 0;
      }
    }
    offsets[code.length] = pc;
  }

  private boolean growBranches() {
    boolean grew = false;
    for (int i = 0; i < code.length; i++) {
      Form form = branches[i];
      if (form != null && form.slots()[0].size() == 1 && distance(i) != (byte) distance(i)) {
        Forms forms = branchForms(code[i]);
        Form longer = forms == null ? null : forms.branch(4);
        if (longer == null) {
          throw code[i].error("the label is too far away");
        }
        shapeBranch(i, longer);
        grew = true;
      }
    }
    return grew;
  }

  private Label label(int i) {
    return (Label) code[i].operands()[0];
  }

  private int distance(int i) {
    return label(i).offset() - offsets[i + 1];
  }

  private byte[] bytes() {
    byte[] fixed = encoded.toArray();
    ByteSink out = new ByteSink(offsets[code.length]);
    for (int i = 0; i < code.length; i++) {
      for (int padding = offsets[i + 1] - sizes[i] - offsets[i];
          padding > 0;
          padding -= NO_OPS.length) {
        out.put(HexFormat.of().parseHex(NO_OPS[Math.min(padding, NO_OPS.length) - 1]));
      }
      Form branch = branches[i];
      if (branch == null) {
        out.put(fixed, encodedStarts[i], sizes[i]);
      } else if (branch.slots()[0].size() == 1) {
        out.put(branch.opcode()).putByte(distance(i));
      } else {
        out.put(branch.opcode()).putInt(distance(i));
      }
    }
    return out.toArray();
  }

  private List<Relocation> relocations() {
    List<Relocation> moved = new ArrayList<>(encoder.relocations().size());
    int i = 0;
    for (Relocation relocation : encoder.relocations()) {
      while (encodedStarts[i + 1] <= relocation.offset()) {
        i++;
      }
      int offset = offsets[i + 1] - (encodedStarts[i + 1] - relocation.offset());
      moved.add(
          new Relocation(
              offset,
              relocation.size(),
              relocation.type(),
              relocation.target(),
              relocation.addend()));
    }
    return moved;
  }
}
