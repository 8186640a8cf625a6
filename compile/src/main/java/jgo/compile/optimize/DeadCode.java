package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Drops the values that nothing with an effect depends on. */
final class DeadCode {
  private final boolean[] live;
  private final List<Value> pending = new ArrayList<>();

  private DeadCode(Procedure procedure) {
    live = new boolean[procedure.valueCount()];
  }

  /** Returns false, as the result needs no tidying. */
  static boolean remove(Procedure procedure) {
    DeadCode pass = new DeadCode(procedure);
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (!value.op().isRemovable()) {
          pass.mark(value);
        }
      }
      pass.mark(block.terminator());
    }
    while (!pass.pending.isEmpty()) {
      Value value = pass.pending.removeLast();
      for (int i = 0; i < value.operandCount(); i++) {
        pass.mark(value.operand(i));
      }
    }
    Predicate<Value> dead = value -> !pass.live[value.id()];
    for (Block block : procedure.blocks()) {
      block.values().removeIf(dead);
    }
    return false;
  }

  private void mark(Value value) {
    if (!live[value.id()]) {
      live[value.id()] = true;
      pending.add(value);
    }
  }
}
