package jgo.compile.ssa.text;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Dominators;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.PassObserver;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a procedure is well formed: edges are mutual and single, phis come first and match
 * the predecessors, results follow what gives them, definitions dominate uses, and types agree.
 */
public final class Verifier {
  /** Verifies a procedure after every pass. */
  public static final PassObserver OBSERVER = (pass, code) -> new Verifier(code, pass).run();

  private final Procedure procedure;
  private final String pass;
  private final @Nullable Block[] home;
  private final int[] place;

  private Verifier(Procedure procedure, String pass) {
    this.procedure = procedure;
    this.pass = pass;
    this.home = new Block[procedure.valueCount()];
    this.place = new int[procedure.valueCount()];
  }

  /** Throws an {@link IllegalStateException} that shows the code if it is not well formed. */
  public static void check(Procedure procedure) {
    new Verifier(procedure, "the last change").run();
  }

  private void run() {
    require(procedure.entry().predecessors().isEmpty(), procedure.entry(), "has predecessors");
    for (Block block : procedure.blocks()) {
      checkEdges(block);
      checkOrder(block);
    }
    Dominators dominators = new Dominators(procedure);
    require(
        Set.copyOf(dominators.order()).equals(Set.copyOf(procedure.blocks())),
        "the list of blocks",
        "is not that of the reachable ones");
    for (Block block : procedure.blocks()) {
      for (Value value : Iterables.concat(block.values(), List.of(block.terminator()))) {
        checkUses(block, value, dominators);
        require(Typing.holds(procedure, value), value, "(" + value.op() + ") has wrong operands");
      }
    }
  }

  private void checkEdges(Block block) {
    require(block.isTerminated(), block, "has no terminator");
    List<Block> successors = block.successors();
    boolean counted =
        switch (block.terminator().op()) {
          case JUMP -> successors.size() == 1;
          case BRANCH, RECOVERY_FORK -> successors.size() == 2;
          case RETURN, UNREACHABLE -> successors.isEmpty();
          case JUMP_TABLE ->
              Ints.max(((Value.JumpTable) block.terminator()).targets) < successors.size();
          default -> false;
        };
    require(counted, block, "has successors that do not suit its terminator");
    for (Block successor : successors) {
      require(Collections.frequency(successor.predecessors(), block) == 1, block, "has a bad edge");
    }
    for (Block predecessor : block.predecessors()) {
      require(Collections.frequency(predecessor.successors(), block) == 1, block, "has a bad edge");
    }
  }

  private void checkOrder(Block block) {
    Value previous = null;
    int index = 0;
    for (Value value : Iterables.concat(block.values(), List.of(block.terminator()))) {
      require(home[value.id()] == null, value, "stands in two places");
      require(value.block() == block && !value.isReplaced(), value, "does not belong in " + block);
      home[value.id()] = block;
      place[value.id()] = index++;
      boolean placed =
          switch (value.op()) {
            case PHI ->
                (previous == null || previous.op() == Op.PHI)
                    && value.operandCount() == block.predecessors().size();
            case RESULT ->
                previous != null
                    && value.operand(0)
                        == (previous.op() == Op.RESULT ? previous.operand(0) : previous);
            case PARAMETER, CAPTURE, CLOSURE_POINTER, RECOVERY_FORK -> block == procedure.entry();
            default ->
                value.op().effect() != Op.Effect.FLOATING
                    && (value.op().effect() == Op.Effect.TERMINATOR)
                        == (value == block.terminator());
          };
      require(placed, value, "is out of place");
      previous = value;
    }
  }

  private void checkUses(Block block, Value value, Dominators dominators) {
    for (int i = 0; i < value.operandCount(); i++) {
      Value operand = value.operand(i);
      if (operand.op().effect() == Op.Effect.FLOATING) {
        continue;
      }
      Block defined = home[operand.id()];
      require(defined != null, value, "uses " + operand + ", which is in no block");
      boolean available =
          value.op() == Op.PHI
              ? dominators.dominates(defined, block.predecessors().get(i))
              : defined == block
                  ? place[operand.id()] < place[value.id()]
                  : dominators.dominates(defined, block);
      require(available, value, "uses " + operand + " where it is not available");
    }
  }

  private void require(boolean condition, Object subject, String problem) {
    if (!condition) {
      throw new IllegalStateException(
          "after %s, %s %s%n%s"
              .formatted(pass, subject, problem, IrPrinter.printWithIds(procedure)));
    }
  }
}
