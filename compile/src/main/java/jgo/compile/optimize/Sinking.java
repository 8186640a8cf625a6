package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Loops;
import jgo.compile.optimize.rules.Algebra;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Moves computations and loads down to the block that all their uses follow, so that other paths
 * neither pay for them nor keep a register for them.
 */
final class Sinking {
  /** A load moves past at most this many values. */
  private static final int MOST_STEPS = 48;

  private final Procedure procedure;
  private final Dominators dominators;
  private final Loops loops;

  /** For each value, the nearest block that dominates the uses seen so far. */
  private final @Nullable Block[] needed;

  /** For each value, whether anything but a phi uses it. */
  private final boolean[] feedsCode;

  /** For each block, what is to come first in it, in reverse order. */
  private final Map<Block, List<Value>> arrivals = new HashMap<>();

  private Sinking(Procedure procedure) {
    this.procedure = procedure;
    this.dominators = new Dominators(procedure);
    this.loops = new Loops(procedure);
    this.needed = new Block[procedure.valueCount()];
    this.feedsCode = new boolean[needed.length];
  }

  static void run(Procedure procedure) {
    if (procedure.blocks().size() > 1) {
      procedure.blocks().forEach(block -> repeatTest(procedure, block));
      DeadCode.remove(procedure);
      new Sinking(procedure).sinkAll();
    }
  }

  /** Comparing with a constant again is cheaper than keeping the outcome. */
  private static void repeatTest(Procedure procedure, Block block) {
    Value branch = block.terminator();
    if (branch.op() != Op.BRANCH) {
      return;
    }
    Value test = branch.operand(0);
    if (test.block() != block
        && Algebra.isComparison(test.op())
        && !test.operand(0).type().isFloat()
        && variables(test) == 1) {
      Value again = procedure.adopt(test.copy(test.operands()));
      again.setPosition(branch.position(), branch.site());
      block.add(again);
      branch.setOperand(0, again);
    }
  }

  private void sinkAll() {
    for (Block block : procedure.blocks()) {
      for (Value phi : Edges.phis(block)) {
        for (int edge = 0; edge < phi.operandCount(); edge++) {
          need(phi.operand(edge), block.predecessors().get(edge));
        }
      }
    }
    dominators.order().reversed().forEach(this::sinkFrom);
    arrivals.forEach(
        (block, values) -> {
          values.forEach(value -> value.setBlock(block));
          block.values().addAll(Edges.phis(block).size(), values.reversed());
        });
  }

  private void sinkFrom(Block block) {
    needOperands(block.terminator(), block);
    List<Value> values = block.takeValues();
    List<Value> staying = new ArrayList<>(values.size());
    List<Value> last = new ArrayList<>(0);
    boolean writtenLater = false;
    for (Value value : values.reversed()) {
      Block home = isMovable(value, writtenLater) ? destination(value, block) : block;
      writtenLater |= stopsLoads(value);
      if (value.op() != Op.PHI) {
        needOperands(value, home);
      }
      if (home != block) {
        arrivals.computeIfAbsent(home, _ -> new ArrayList<>()).add(value);
      } else {
        (isStep(value) ? last : staying).add(value);
      }
    }
    block.values().addAll(staying.reversed());
    block.values().addAll(last);
  }

  /** A counter that is advanced after its other uses can stay in its register. */
  private boolean isStep(Value value) {
    return !feedsCode[value.id()]
        && (value.op() == Op.ADD || value.op() == Op.POINTER_ADD)
        && value.operand(1).op() == Op.CONSTANT
        && value.operand(0).op() == Op.PHI;
  }

  private boolean isMovable(Value value, boolean writtenLater) {
    Op.Effect effect = value.op().effect();
    return needed[value.id()] != null
        && (effect == Op.Effect.PURE
            || effect == Op.Effect.GUARDED
            || value.op() == Op.LOAD && !writtenLater);
  }

  private static boolean stopsLoads(Value value) {
    return value.op().effect() == Op.Effect.WRITES
        || value.op() == Op.KEEP_ALIVE
        || value instanceof Value.Allocation;
  }

  private Block destination(Value value, Block block) {
    Block target = needed[value.id()];
    while (target != block
        && loops.of(target) instanceof Loops.Loop loop
        && !loops.contains(loop, block)) {
      target = dominators.parent(target);
    }
    if (target == block || value.op() != Op.LOAD && variables(value) < 2) {
      return target;
    }
    // Otherwise the move lengthens more lives than it shortens, so it must be short and save work.
    Block reached = target;
    int steps = 0;
    for (Block step = target; step != block; step = dominators.parent(step)) {
      Block above = dominators.parent(step);
      steps += above == block ? 0 : 1 + above.values().size();
      if (steps > MOST_STEPS) {
        return block;
      } else if (step.predecessors().size() > 1
          || above != block && above.values().stream().anyMatch(Sinking::stopsLoads)) {
        reached = above;
      }
    }
    return reached;
  }

  private static int variables(Value value) {
    int count = 0;
    for (int i = 0; i < value.operandCount(); i++) {
      count += value.operand(i).block() == null ? 0 : 1;
    }
    return count;
  }

  private void needOperands(Value user, Block place) {
    for (int i = 0; i < user.operandCount(); i++) {
      feedsCode[user.operand(i).id()] = true;
      need(user.operand(i), place);
    }
  }

  private void need(Value value, Block place) {
    Block known = needed[value.id()];
    if (value.block() != null && known != value.block()) {
      needed[value.id()] = known == null ? place : dominators.common(known, place);
    }
  }
}
