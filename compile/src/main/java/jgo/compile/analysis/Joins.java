package jgo.compile.analysis;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/**
 * Keeps joins narrow. Changing one edge costs as much as its block has predecessors, so the end of
 * a switch with thousands of cases is made a tree of joins.
 */
public final class Joins {
  /** The most predecessors that a block keeps, far above what a switch on a byte needs. */
  public static final int WIDEST = 512;

  private Joins() {}

  public static void narrow(Procedure procedure) {
    for (int i = procedure.blocks().size() - 1; i > 0; i--) {
      Block block = procedure.blocks().get(i);
      if (block.predecessors().size() > WIDEST) {
        narrow(procedure, block);
      }
    }
  }

  /** The first edge stays, so that a loop is still entered at its header. */
  private static void narrow(Procedure procedure, Block wide) {
    List<Block> sources = List.copyOf(wide.predecessors());
    List<Value> phis = Edges.phis(wide);
    List<Value[]> inputs = phis.stream().map(Value::operands).toList();
    List<Integer> kept = new ArrayList<>();
    List<Integer> moved = new ArrayList<>();
    for (int edge = 0; edge < sources.size(); edge++) {
      Op exit = sources.get(edge).terminator().op();
      (edge > 0 && (exit == Op.JUMP || exit == Op.BRANCH) ? moved : kept).add(edge);
    }
    wide.predecessors().clear();
    kept.forEach(edge -> wide.predecessors().add(sources.get(edge)));
    for (int i = 0; i < phis.size(); i++) {
      phis.get(i).setOperands(select(inputs.get(i), kept));
    }
    for (List<Integer> group : Lists.partition(moved, WIDEST)) {
      Block join = gather(procedure, Lists.transform(group, sources::get), wide);
      for (int i = 0; i < phis.size(); i++) {
        Value phi = phis.get(i);
        Value part = procedure.adopt(new Value(Op.PHI, phi.type(), select(inputs.get(i), group)));
        part.setPosition(phi.position(), phi.site());
        join.add(part);
        Edges.appendOperand(phi, part);
      }
    }
  }

  /** Leads the edges from some blocks through a new one. The target has already forgotten them. */
  private static Block gather(Procedure procedure, List<Block> sources, Block target) {
    Block join = procedure.newBlock();
    join.setCold(target.isCold());
    for (Block source : sources) {
      source.successors().set(source.successors().indexOf(target), join);
      join.predecessors().add(source);
    }
    Edges.setExit(procedure, join, Op.JUMP, sources.getFirst().terminator());
    join.addSuccessor(target);
    return join;
  }

  private static Value[] select(Value[] operands, List<Integer> edges) {
    return edges.stream().map(edge -> operands[edge]).toArray(Value[]::new);
  }
}
