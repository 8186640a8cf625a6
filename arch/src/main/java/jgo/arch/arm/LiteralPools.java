package jgo.arch.arm;

import static jgo.arch.arm.Registers.PC;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.arch.Instruction;
import jgo.arch.Label;
import jgo.arch.Opcode;
import jgo.arch.Operand;
import jgo.arch.Operand.Keyword;
import jgo.arch.Pseudo;
import jgo.arch.risc.Condition;
import jgo.arch.risc.Encoder;
import jgo.arch.risc.Variant;

/**
 * Places the constants and addresses that instructions load. A pool must lie within 4 KB of its
 * first user, so a long function has several: where control cannot fall in, or behind a jump.
 */
final class LiteralPools {
  private static final int REACH = 1 << 12;

  private final List<Instruction> code;
  private final IntArrayList depths;
  private final Map<Operand, Label> pool = new LinkedHashMap<>();
  private int pc;
  private int firstUse;

  private LiteralPools(List<Instruction> code, IntArrayList depths) {
    this.code = code;
    this.depths = depths;
  }

  static boolean isLoad(Instruction instruction) {
    return Variant.baseOf(instruction.opcode()).equals(Mnemonic.LITERAL.name());
  }

  /** Rewrites the code, and the stack depth that goes with each instruction or follows the last. */
  static void place(
      List<Instruction> code, IntArrayList depths, int lastDepth, boolean handwritten) {
    List<Instruction> old = List.copyOf(code);
    int[] oldDepths = depths.toIntArray();
    code.clear();
    depths.clear();
    LiteralPools pools = new LiteralPools(code, depths);
    for (int i = 0; i < old.size(); i++) {
      pools.add(old.get(i), oldDepths[i], oldDepths[Math.min(i + 1, old.size() - 1)]);
    }
    if (!pools.pool.isEmpty()) {
      if (handwritten) {
        // A person's code may run on past its end.
        Label stuck = new Label();
        pools.append(old.getLast().with(Pseudo.LABEL, stuck), lastDepth);
        pools.append(old.getLast().with(Pseudo.JMP, stuck), lastDepth);
      }
      pools.flush(old.getLast(), lastDepth);
    }
  }

  private void add(Instruction instruction, int depth, int depthAfter) {
    Operand[] operands = instruction.operands();
    if (isLoad(instruction)) {
      firstUse = pool.isEmpty() ? pc : firstUse;
      Opcode load = Suffixes.when(Suffixes.conditionOf(instruction.opcode()), Mnemonic.MOVW);
      append(
          instruction.with(load, pool.computeIfAbsent(operands[0], _ -> new Label()), operands[1]),
          depth);
    } else {
      append(instruction, depth);
    }
    if (pool.isEmpty() || !Encoder.isReal(instruction)) {
      return;
    }
    int span = pc + pool.size() * Encoder.WORD - firstUse;
    if (leaves(instruction) && span - Encoder.WORD >= REACH / 2) {
      flush(instruction, depthAfter);
    } else if (span >= REACH - MemorySlots.PC_AHEAD && !Arrays.asList(operands).contains(PC)) {
      Label after = new Label();
      append(instruction.with(Pseudo.JMP, after), depthAfter);
      flush(instruction, depthAfter);
      append(instruction.with(Pseudo.LABEL, after), depthAfter);
    }
  }

  private static boolean leaves(Instruction instruction) {
    Operand[] operands = instruction.operands();
    return Suffixes.conditionOf(instruction.opcode()) == Condition.AL
        && (instruction.opcode() == Pseudo.JMP
            || (operands.length > 1
                && operands[operands.length - 1] == PC
                && !(operands[0] instanceof Keyword)
                && Variant.baseOf(instruction.opcode()).equals(Mnemonic.MOVW.name())));
  }

  private void flush(Instruction previous, int depth) {
    pool.forEach(
        (value, label) -> {
          append(previous.with(Pseudo.LABEL, label), depth);
          append(previous.with(Mnemonic.WORD, value), depth);
        });
    pool.clear();
  }

  private void append(Instruction instruction, int depth) {
    code.add(instruction);
    depths.add(depth);
    pc = Encoder.end(instruction, pc);
  }
}
