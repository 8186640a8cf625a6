package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.analysis.Aliases;
import jgo.compile.analysis.Edges;
import jgo.compile.analysis.Location;
import jgo.compile.analysis.Loops;
import jgo.compile.optimize.rules.Algebra;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Moves what does not change out of innermost loops. Each value moved takes up a register for the
 * whole loop, so there are few, and none where a call would spill them.
 */
final class Hoisting {
  private static final int MOST_VALUES = 5;
  private static final int MOST_WRITES = 32;

  private final Procedure procedure;
  private final Loops loops;
  private final Loops.Loop loop;
  private final Aliases aliases;
  private final List<Value> writes = new ArrayList<>();
  private @Nullable Block before;
  private int moved;

  private Hoisting(Procedure procedure, Loops loops, Loops.Loop loop, Aliases aliases) {
    this.procedure = procedure;
    this.loops = loops;
    this.loop = loop;
    this.aliases = aliases;
  }

  /** The blocks must be in reverse postorder. */
  static boolean run(Procedure procedure) {
    Loops loops = new Loops(procedure);
    if (loops.all().isEmpty()) {
      return false;
    }
    Map<Loops.Loop, List<Block>> innermost = new LinkedHashMap<>();
    for (Block block : procedure.blocks()) {
      if (loops.of(block) instanceof Loops.Loop loop) {
        innermost.computeIfAbsent(loop, _ -> new ArrayList<>()).add(block);
      }
    }
    loops.all().forEach(loop -> innermost.remove(loop.parent()));
    Aliases aliases = new Aliases(procedure);
    innermost.forEach(
        (loop, blocks) -> new Hoisting(procedure, loops, loop, aliases).hoist(blocks));
    return false;
  }

  private void hoist(List<Block> blocks) {
    List<Block> entries = new ArrayList<>(loop.header().predecessors());
    entries.removeIf(block -> loops.contains(loop, block));
    // A loop that changes no variable is waiting for another thread.
    if (!loop.isReducible()
        || entries.size() != 1
        || entries.getFirst().terminator().op() == Op.RECOVERY_FORK
        || Edges.phis(loop.header()).isEmpty()
        || !gatherWrites(blocks)) {
      return;
    }
    for (Block block : blocks) {
      // Until the header has done something, what it does next is certain to happen.
      boolean certain = block == loop.header();
      for (Value value : block.isCold() ? List.<Value>of() : block.takeValues()) {
        if (moved < MOST_VALUES && isInvariant(value) && mayMove(value, certain)) {
          moved += value.type() == Scalar.VOID ? 0 : 1;
          preheader(entries.getFirst()).add(value);
        } else {
          certain &= value.op().isRemovable();
          block.add(value);
        }
      }
    }
  }

  /** Returns whether the loop is free of calls on its usual paths. */
  private boolean gatherWrites(List<Block> blocks) {
    for (Block block : blocks) {
      for (Value value : block.values()) {
        if (!block.isCold() && (value.op().isCall() || value instanceof Value.Allocation)) {
          return false;
        }
        if (value.op().effect() == Op.Effect.WRITES) {
          writes.add(value);
        }
      }
    }
    return true;
  }

  private boolean isInvariant(Value value) {
    for (int i = 0; i < value.operandCount(); i++) {
      if (loops.contains(loop, value.operand(i).block())) {
        return false;
      }
    }
    return true;
  }

  private boolean mayMove(Value value, boolean certain) {
    if (value.op() == Op.NIL_CHECK || value.op() == Op.BOUNDS_CHECK) {
      return certain;
    }
    if (value.op() != Op.LOAD) {
      // A comparison costs nothing beside the branch that uses it.
      return value.op().effect() == Op.Effect.PURE && !Algebra.isComparison(value.op());
    }
    Location location = Location.accessedBy(value, procedure.environment().wordSize());
    boolean variable = location.object().op() == Op.ADDRESS || location.object().op() == Op.CAPTURE;
    boolean readable =
        certain
            || variable
                && location.isExact()
                && Conditions.isNeverNil(procedure, location.object());
    return readable
        && writes.size() <= MOST_WRITES
        && writes.stream().noneMatch(write -> aliases.mayWrite(write, location));
  }

  private Block preheader(Block entry) {
    if (before == null) {
      before =
          entry.successors().size() == 1 ? entry : Edges.split(procedure, entry, loop.header());
    }
    return before;
  }
}
