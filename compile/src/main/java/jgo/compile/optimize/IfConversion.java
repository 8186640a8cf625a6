package jgo.compile.optimize;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import jgo.compile.analysis.Edges;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/** Replaces a branch whose two ways only choose between cheap values by selections. */
final class IfConversion extends Builder {
  private static final int MOST_VALUES_ON_A_WAY = 2;
  private static final int MOST_SELECTIONS = 2;

  /** What addresses are computed from. A predicted branch lets their loads start sooner. */
  private @Nullable BitSet inAddresses;

  private IfConversion(Procedure procedure) {
    super(procedure);
  }

  static boolean run(Procedure procedure) {
    IfConversion pass = new IfConversion(procedure);
    boolean changed = false;
    for (Block block : procedure.blocks().reversed()) {
      changed |= block.terminator().op() == Op.BRANCH && pass.convert(block);
    }
    if (changed) {
      procedure.removeUnreachableBlocks();
    }
    return false;
  }

  private boolean convert(Block head) {
    Block yes = head.successors().get(0);
    Block no = head.successors().get(1);
    Block join = isCheapDetour(yes) ? yes.successors().getFirst() : yes;
    if (join != no && !(isCheapDetour(no) && no.successors().getFirst() == join)) {
      join = yes;
      if (!isCheapDetour(no) || no.successors().getFirst() != yes) {
        return false;
      }
    }
    int ifTrue = join.predecessors().indexOf(yes == join ? head : yes);
    int ifFalse = join.predecessors().indexOf(no == join ? head : no);
    if (join == head || !pays(join, ifTrue, ifFalse)) {
      return false;
    }
    enter(head);
    at(head.terminator());
    for (Block way : List.of(yes, no)) {
      if (way != join) {
        way.takeValues().forEach(head::add);
      }
    }
    for (Value phi : Edges.phis(join)) {
      if (phi.operand(ifTrue) != phi.operand(ifFalse)) {
        Value condition = head.terminator().operand(0);
        phi.setOperand(ifTrue, select(condition, phi.operand(ifTrue), phi.operand(ifFalse)));
      }
    }
    Edges.keepOnly(procedure(), head, yes);
    if (no != join) {
      Edges.cutOff(procedure(), no);
    }
    return true;
  }

  private static boolean isCheapDetour(Block block) {
    if (block.predecessors().size() != 1
        || block.terminator().op() != Op.JUMP
        || block.isCold()
        || block.values().size() > MOST_VALUES_ON_A_WAY) {
      return false;
    }
    for (Value value : block.values()) {
      if (value.op().effect() != Op.Effect.PURE || !value.type().isInteger()) {
        return false;
      }
    }
    return true;
  }

  private boolean pays(Block join, int ifTrue, int ifFalse) {
    int selections = 0;
    for (Value phi : Edges.phis(join)) {
      Value first = phi.operand(ifTrue);
      Value second = phi.operand(ifFalse);
      if (first == second) {
        continue;
      }
      boolean constants = first.op() == Op.CONSTANT && second.op() == Op.CONSTANT;
      // A boolean that one way settles mostly comes from && or ||, whose branch is there anyway.
      if (!phi.type().isInteger()
          || !constants
              && !areSiblings(first, second)
              && (phi.type() == Scalar.I8 && join.predecessors().size() > 2 || isInAddress(phi))) {
        return false;
      }
      selections++;
    }
    return selections > 0 && selections <= MOST_SELECTIONS;
  }

  /** Two fields of one node: the step of a walk down a tree, which no predictor foresees. */
  private static boolean areSiblings(Value first, Value second) {
    return first.op() == Op.LOAD && second.op() == Op.LOAD && first.operand(0) == second.operand(0);
  }

  private boolean isInAddress(Value phi) {
    if (inAddresses == null) {
      inAddresses = new BitSet();
      Deque<Value> pending = new ArrayDeque<>();
      for (Block block : procedure().blocks()) {
        for (Value value : block.values()) {
          if (value.op() == Op.LOAD) {
            pending.push(value.operand(0));
          }
        }
      }
      while (!pending.isEmpty()) {
        Value value = pending.pop();
        if (value.op() != Op.LOAD && value.op() != Op.RESULT && !inAddresses.get(value.id())) {
          inAddresses.set(value.id());
          Collections.addAll(pending, value.operands());
        }
      }
    }
    return inAddresses.get(phi.id());
  }
}
