package jgo.compile.analysis;

import java.util.Arrays;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/** Edits of the flow graph that keep phis in step. */
public final class Edges {
  private Edges() {}

  /** Gives one block's terminator and outgoing edges to another, which has none. */
  public static void moveExit(Block from, Block to) {
    to.setTerminator(from.terminator());
    for (Block successor : from.successors()) {
      successor.predecessors().set(successor.predecessors().indexOf(from), to);
      to.successors().add(successor);
    }
    from.successors().clear();
  }

  /** Moves a block's exit to a new block, so that the first can be continued. */
  public static Block detachExit(Procedure procedure, Block block) {
    Block exit = procedure.newBlock();
    exit.setCold(block.isCold());
    moveExit(block, exit);
    return exit;
  }

  /** Makes an edge lead elsewhere. The caller gives the new target's phis their operand. */
  public static void redirect(Block from, Block oldTarget, Block newTarget) {
    int index = from.successors().indexOf(oldTarget);
    from.removeSuccessor(oldTarget);
    from.successors().add(index, newTarget);
    newTarget.predecessors().add(from);
  }

  /** Puts a new, empty block on an edge. */
  public static Block split(Procedure procedure, Block from, Block to) {
    Block middle = procedure.newBlock();
    from.successors().set(from.successors().indexOf(to), middle);
    to.predecessors().set(to.predecessors().indexOf(from), middle);
    middle.predecessors().add(from);
    middle.successors().add(to);
    middle.setCold(from.isCold() || to.isCold());
    setExit(procedure, middle, Op.JUMP, from.terminator());
    return middle;
  }

  /** Drops every edge out of a block but one. */
  public static void keepOnly(Procedure procedure, Block block, Block target) {
    for (int i = block.successors().size() - 1; i >= 0; i--) {
      if (block.successors().get(i) != target) {
        block.removeSuccessor(block.successors().get(i));
      }
    }
    setExit(procedure, block, Op.JUMP, block.terminator());
  }

  /** Makes a block end without going anywhere. */
  public static void cutOff(Procedure procedure, Block block) {
    while (!block.successors().isEmpty()) {
      block.removeSuccessor(block.successors().getLast());
    }
    block.setCold(true);
    setExit(procedure, block, Op.UNREACHABLE, block.terminator());
  }

  /** Returns a view of the phis at the start of a block. */
  public static List<Value> phis(Block block) {
    List<Value> values = block.values();
    int count = 0;
    while (count < values.size() && values.get(count).op() == Op.PHI) {
      count++;
    }
    return count == 0 ? List.of() : values.subList(0, count);
  }

  public static void appendOperand(Value phi, Value operand) {
    Value[] operands = Arrays.copyOf(phi.operands(), phi.operandCount() + 1);
    operands[operands.length - 1] = operand;
    phi.setOperands(operands);
  }

  static void setExit(Procedure procedure, Block block, Op op, Value place) {
    Value exit = procedure.adopt(new Value(op, Scalar.VOID));
    exit.setPosition(place.position(), place.site());
    block.setTerminator(exit);
  }
}
