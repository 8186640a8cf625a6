package jgo.compile.backend.select;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Counts the uses of values, ignoring dead code, and says what lies between two values. */
public final class Usage {
  private final int[] counts;
  private final boolean[] feedsPhi;

  /** Counters that advance at each block and after each effect, write or call. */
  private final int[] effects;

  private final int[] writes;
  private final int[] calls;

  Usage(Procedure procedure) {
    counts = new int[procedure.valueCount()];
    feedsPhi = new boolean[counts.length];
    effects = new int[counts.length];
    writes = new int[counts.length];
    calls = new int[counts.length];
    List<Value> work = new ArrayList<>();
    int clock = 0;
    for (Block block : procedure.blocks()) {
      clock = survey(block, clock + 1, work);
    }
    while (!work.isEmpty()) {
      Value user = work.removeLast();
      int operands = user.op() == Op.INTEGER_TO_POINTER ? 1 : user.operandCount();
      for (int i = 0; i < operands; i++) {
        Value operand = user.operand(i);
        feedsPhi[operand.id()] |= user.op() == Op.PHI;
        if (counts[operand.id()]++ == 0 && operand.op().isRemovable()) {
          work.add(operand);
        }
      }
    }
  }

  public boolean isUsed(Value value) {
    return counts[value.id()] > 0;
  }

  public boolean hasOneUse(Value value) {
    return counts[value.id()] == 1;
  }

  public boolean feedsPhi(Value value) {
    return feedsPhi[value.id()];
  }

  /** Tells whether two values are in one block, with nothing observable between them. */
  public boolean noEffectBetween(Value first, Value second) {
    return effects[first.id()] == effects[second.id()];
  }

  public boolean noWriteBetween(Value first, Value second) {
    return writes[first.id()] == writes[second.id()];
  }

  public boolean noCallBetween(Value first, Value second) {
    return calls[first.id()] == calls[second.id()];
  }

  private int survey(Block block, int start, List<Value> roots) {
    int effect = start;
    int write = start;
    int call = start;
    List<Value> values = block.values();
    for (int i = 0; i <= values.size(); i++) {
      Value value = i < values.size() ? values.get(i) : block.terminator();
      effects[value.id()] = effect;
      writes[value.id()] = write;
      calls[value.id()] = call;
      Op op = value.op();
      if (!op.isRemovable()) {
        roots.add(value);
        effect += op == Op.LINKER_MARK ? 0 : 1;
        write = op.effect() == Op.Effect.WRITES || op == Op.KEEP_ALIVE ? effect : write;
        call = op.isCall() ? effect : call;
      }
    }
    return effect;
  }
}
