package jgo.compile.optimize;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import jgo.compile.analysis.Edges;
import jgo.compile.optimize.rules.Algebra;
import jgo.compile.optimize.rules.Folding;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.SsaVariables;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Leads an edge past a block that only tests one of its phis, where that edge's operand decides the
 * test. Inlined functions that return a boolean or an error leave many such blocks.
 */
final class JumpThreading {
  /** Many edges could each pass a long row of tests, which would take quadratic time. */
  private static final int MOST_TESTS_PASSED = 8;

  private final Procedure procedure;
  private final SsaVariables variables;

  /** The variable for each value of a bypassed block, which no longer dominates all its uses. */
  private final Int2IntOpenHashMap variableOf = new Int2IntOpenHashMap(0);

  /** How many tests lie behind each block that this pass put on an edge. */
  private final Int2IntOpenHashMap testsPassed = new Int2IntOpenHashMap(0);

  private JumpThreading(Procedure procedure) {
    this.procedure = procedure;
    this.variables = new SsaVariables(procedure);
  }

  /** The blocks must be in reverse postorder. */
  static boolean run(Procedure procedure) {
    JumpThreading pass = new JumpThreading(procedure);
    boolean[] passed = new boolean[procedure.blockCount()];
    for (Block block : List.copyOf(procedure.blocks())) {
      if (onlyTestsPhi(block) && !headsLoop(block, passed)) {
        for (int edge = block.predecessors().size() - 1; edge >= 0; edge--) {
          pass.thread(block, edge);
        }
      }
      passed[block.id()] = true;
    }
    if (pass.variableOf.isEmpty()) {
      return false;
    }
    pass.repairUses();
    return true;
  }

  private static boolean onlyTestsPhi(Block block) {
    if (block.terminator().op() != Op.BRANCH || block.predecessors().size() < 2) {
      return false;
    }
    Value condition = block.terminator().operand(0);
    int others = block.values().size() - Edges.phis(block).size();
    if (condition.block() != block || condition.op() == Op.PHI) {
      return others == 0 && condition.block() == block;
    }
    return others == 1 && Algebra.isComparison(condition.op());
  }

  private static boolean headsLoop(Block block, boolean[] passed) {
    for (Block predecessor : block.predecessors()) {
      if (predecessor.id() < passed.length && !passed[predecessor.id()]) {
        return true;
      }
    }
    return false;
  }

  private void thread(Block block, int edge) {
    Block from = block.predecessors().get(edge);
    Value outcome = outcome(block.terminator().operand(0), block, edge);
    if (outcome == null
        || from.terminator().op() == Op.RECOVERY_FORK
        || testsPassed.get(from.id()) == MOST_TESTS_PASSED) {
      return;
    }
    Block target = block.successors().get(outcome.isLiteral(0) ? 1 : 0);
    Block bypass = Edges.split(procedure, from, block);
    testsPassed.put(bypass.id(), testsPassed.get(from.id()) + 1);
    for (Value value : block.values()) {
      if (!variableOf.containsKey(value.id())) {
        variableOf.put(value.id(), variables.declare(value.type()));
        variables.assign(block, variableOf.get(value.id()), value);
      }
      Value along = value.op() == Op.PHI ? current(value.operand(edge), from) : outcome;
      variables.assign(bypass, variableOf.get(value.id()), along);
    }
    int exit = target.predecessors().indexOf(block);
    for (Value phi : Edges.phis(target)) {
      Value operand = phi.operand(exit);
      Edges.appendOperand(phi, operand.block() == block ? current(operand, bypass) : operand);
    }
    Edges.redirect(bypass, block, target);
  }

  private @Nullable Value outcome(Value condition, Block block, int edge) {
    if (condition.op() == Op.PHI) {
      return condition.operand(edge).op() == Op.CONSTANT ? condition.operand(edge) : null;
    }
    Value left = along(condition.operand(0), block, edge);
    Value right = along(condition.operand(1), block, edge);
    if (left instanceof Value.Literal x && right instanceof Value.Literal y) {
      long bits =
          Folding.evaluate(condition.op(), Scalar.I8, x.type(), x.bits, y.bits).orElseThrow();
      return procedure.literal(Scalar.I8, bits);
    }
    if (condition.op() != Op.EQUAL && condition.op() != Op.NOT_EQUAL) {
      return null;
    }
    boolean differ =
        right.isLiteral(0)
            && (Conditions.isNeverNil(procedure, left)
                || wasTestedNonZero(left, block.predecessors().get(edge), block));
    return differ || left == right
        ? procedure.literal(Scalar.I8, differ == (condition.op() == Op.NOT_EQUAL) ? 1 : 0)
        : null;
  }

  /** Recognises {@code if err != nil { return err }} in an inlined body. */
  private static boolean wasTestedNonZero(Value value, Block from, Block to) {
    if (from.terminator().op() == Op.JUMP && from.predecessors().size() == 1) {
      to = from;
      from = from.predecessors().getFirst();
    }
    if (from.terminator().op() != Op.BRANCH) {
      return false;
    }
    Value test = from.terminator().operand(0);
    return test.op() == (from.successors().getFirst() == to ? Op.NOT_EQUAL : Op.EQUAL)
        && test.operand(0) == value
        && test.operand(1).isLiteral(0);
  }

  private static Value along(Value value, Block block, int edge) {
    return value.block() == block ? value.operand(edge) : value;
  }

  /** Returns what stands for a value at the end of a block. */
  private Value current(Value value, Block block) {
    return variableOf.containsKey(value.id())
        ? variables.read(block, variableOf.get(value.id()))
        : value;
  }

  private void repairUses() {
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        repairOperands(value, block);
      }
      repairOperands(block.terminator(), block);
    }
    variables.finish();
  }

  private void repairOperands(Value user, Block block) {
    for (int i = 0; i < user.operandCount(); i++) {
      Block place = user.op() == Op.PHI ? block.predecessors().get(i) : block;
      user.setOperand(i, current(user.operand(i), place));
    }
  }
}
