package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Drops the values that nothing with an effect depends on. */
final class DeadCode {
  private static final byte LIVE = 1;
  private static final byte PASSED_OVER = 2;

  private final byte[] states;

  /** The values that proved to be live after they were passed over. */
  private final List<Value> late = new ArrayList<>();

  /** The blocks in which a value was passed over. */
  private final List<Block> doubtful = new ArrayList<>();

  private DeadCode(Procedure procedure) {
    states = new byte[procedure.valueCount()];
  }

  /** Returns false, as the result needs no tidying. */
  static boolean remove(Procedure procedure) {
    DeadCode pass = new DeadCode(procedure);
    // Backwards, most uses are met before their definitions, and so need no second visit.
    List<Block> blocks = procedure.blocks();
    for (int i = blocks.size() - 1; i >= 0; i--) {
      pass.sweep(blocks.get(i));
    }
    while (!pass.late.isEmpty()) {
      pass.markOperands(pass.late.removeLast());
    }
    Predicate<Value> dead = value -> pass.states[value.id()] == PASSED_OVER;
    for (Block block : pass.doubtful) {
      block.values().removeIf(dead);
    }
    return false;
  }

  private void sweep(Block block) {
    markOperands(block.terminator());
    List<Value> values = block.values();
    boolean whole = true;
    for (int i = values.size() - 1; i >= 0; i--) {
      Value value = values.get(i);
      if (states[value.id()] == LIVE || !value.op().isRemovable()) {
        markOperands(value);
      } else {
        states[value.id()] = PASSED_OVER;
        whole = false;
      }
    }
    if (!whole) {
      doubtful.add(block);
    }
  }

  private void markOperands(Value user) {
    for (int i = 0; i < user.operandCount(); i++) {
      Value operand = user.operand(i);
      if (states[operand.id()] == PASSED_OVER) {
        late.add(operand);
      }
      states[operand.id()] = LIVE;
    }
  }
}
