package jgo.arch.arm64;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Pseudo;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Encoder;

/** Turns each conditional branch that cannot reach its label into one around a jump. */
final class FarBranches {
  private static final int TEST_REACH = 1 << 15;
  private static final int USUAL_REACH = 1 << 20;

  private FarBranches() {}

  /** Rewrites the code, and the stack depth that goes with each instruction. */
  static void lengthen(List<Instruction> code, IntArrayList depths) {
    int before = 0;
    while (code.size() != before) {
      before = code.size();
      int[] offsets = Encoder.place(code);
      if (offsets[before] >= TEST_REACH) {
        lengthenOnce(code, depths, offsets);
      }
    }
  }

  private static void lengthenOnce(List<Instruction> code, IntArrayList depths, int[] offsets) {
    List<Instruction> old = List.copyOf(code);
    int[] oldDepths = depths.toIntArray();
    code.clear();
    depths.clear();
    for (int i = 0; i < old.size(); i++) {
      Instruction instruction = old.get(i);
      Operand[] operands = instruction.operands();
      if (operands.length > 0
          && operands[operands.length - 1] instanceof Label far
          && !(instruction.opcode() instanceof Pseudo)
          && Math.abs(far.offset() - offsets[i])
              >= (operands.length == 3 ? TEST_REACH : USUAL_REACH)) {
        Label after = new Label();
        Operand[] near = operands.clone();
        near[near.length - 1] = after;
        code.add(instruction.with(opposite(instruction.opcode()), near));
        code.add(instruction.with(Pseudo.JMP, far));
        code.add(instruction.with(Pseudo.LABEL, after));
      } else {
        code.add(instruction);
      }
      while (depths.size() < code.size()) {
        depths.add(oldDepths[i]);
      }
    }
  }

  private static Opcode opposite(Opcode branch) {
    String name = branch.name();
    if (Condition.named(name.substring(1)) instanceof Condition condition) {
      return condition.negated().branch();
    }
    return Mnemonic.valueOf(
        name.contains("NZ") ? name.replace("NZ", "Z") : name.replace("Z", "NZ"));
  }
}
