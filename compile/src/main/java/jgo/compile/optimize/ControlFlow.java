package jgo.compile.optimize;

import java.util.List;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Joins;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Joins blocks that always follow each other, and leads edges past empty blocks. */
final class ControlFlow {
  private ControlFlow() {}

  /** Leaves the blocks in reverse postorder. Returns whether a branch proved needless. */
  static boolean clean(Procedure procedure) {
    boolean droppedBranch = false;
    List<Block> blocks = procedure.blocks();
    for (int i = blocks.size() - 1; i > 0; i--) {
      Block block = blocks.get(i);
      if (block.values().isEmpty() && block.terminator().op() == Op.JUMP) {
        droppedBranch |= bypass(procedure, block);
      }
    }
    procedure.removeUnreachableBlocks();
    boolean merged = false;
    for (Block block : blocks) {
      while (block.successors().size() == 1
          && block.terminator().op() == Op.JUMP
          && block.successors().getFirst().predecessors().size() == 1) {
        absorbSuccessor(block);
        merged = true;
      }
    }
    if (merged) {
      blocks.removeIf(block -> block.predecessors().isEmpty() && block != procedure.entry());
    }
    return droppedBranch;
  }

  private static boolean bypass(Procedure procedure, Block empty) {
    Block target = empty.successors().getFirst();
    if (target == empty
        || empty.predecessors().size() + target.predecessors().size() - 1 > Joins.WIDEST) {
      return false;
    }
    boolean droppedBranch = false;
    for (int i = empty.predecessors().size() - 1; i >= 0; i--) {
      Block from = empty.predecessors().get(i);
      Op exit = from.terminator().op();
      if (exit != Op.JUMP && exit != Op.BRANCH) {
        continue;
      }
      List<Value> phis = Edges.phis(target);
      int edge = phis.isEmpty() ? -1 : target.predecessors().indexOf(empty);
      if (!from.successors().contains(target)) {
        for (Value phi : phis) {
          Edges.appendOperand(phi, phi.operand(edge));
        }
        Edges.redirect(from, empty, target);
      } else if (phis.isEmpty() || agree(phis, edge, target.predecessors().indexOf(from))) {
        Edges.keepOnly(procedure, from, target);
        droppedBranch = true;
      }
    }
    return droppedBranch;
  }

  private static boolean agree(List<Value> phis, int first, int second) {
    for (Value phi : phis) {
      if (phi.operand(first) != phi.operand(second)) {
        return false;
      }
    }
    return true;
  }

  private static void absorbSuccessor(Block block) {
    Block next = block.successors().removeFirst();
    next.predecessors().clear();
    for (Value value : next.values()) {
      if (value.op() == Op.PHI) {
        value.replaceWith(value.operand(0));
      } else {
        block.add(value);
      }
    }
    block.setCold(block.isCold() || next.isCold());
    Edges.moveExit(next, block);
  }
}
