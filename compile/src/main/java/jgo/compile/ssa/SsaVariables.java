package jgo.compile.ssa;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Turns assignments to numbered variables into SSA form.
 *
 * <p>Blocks may be filled in any order, and edges added at any time: a variable that is read before
 * its block assigns it gets a stand-in, which {@link #finish} makes a phi or replaces.
 */
public final class SsaVariables {
  private record StandIn(Value phi, Block block, int variable) {}

  private final Procedure procedure;
  private final List<Scalar> types = new ArrayList<>();
  private final Long2ObjectOpenHashMap<Value> latest = new Long2ObjectOpenHashMap<>(0);
  private final List<StandIn> standIns = new ArrayList<>();

  public SsaVariables(Procedure procedure) {
    this.procedure = procedure;
  }

  /** Returns the number of a new variable. On a path with no assignment it reads as zero. */
  public int declare(Scalar type) {
    types.add(type);
    return types.size() - 1;
  }

  public void assign(Block block, int variable, Value value) {
    latest.put(key(block, variable), value);
  }

  /** Returns the variable's value after the assignments made so far in a block. */
  public Value read(Block block, int variable) {
    Value value = latest.get(key(block, variable));
    if (value == null) {
      value = procedure.adopt(new Value(Op.PHI, types.get(variable), Value.NONE));
      standIns.add(new StandIn(value, block, variable));
      assign(block, variable, value);
    }
    return value;
  }

  /** Places the phis. The graph must be complete; blocks that cannot run are removed. */
  public void finish() {
    procedure.removeUnreachableBlocks();
    List<Value> phis = new ArrayList<>();
    for (int i = 0; i < standIns.size(); i++) {
      StandIn standIn = standIns.get(i);
      List<Block> predecessors = standIn.block.predecessors();
      Value[] operands = new Value[predecessors.size()];
      for (int edge = 0; edge < operands.length; edge++) {
        operands[edge] = readAtEnd(predecessors.get(edge), standIn.variable);
      }
      standIn.phi.setOperands(operands);
      standIn.phi.setBlock(standIn.block);
      if (!replaceIfTrivial(standIn.phi)) {
        phis.add(standIn.phi);
      }
    }
    // Stand-ins were made from uses back to definitions, so the reverse order settles soonest.
    Collections.reverse(phis);
    boolean changed = true;
    while (changed) {
      changed = phis.removeIf(this::replaceIfTrivial);
    }
    for (Value phi : phis) {
      Objects.requireNonNull(phi.block()).values().addFirst(phi);
    }
  }

  /** Reads through runs of blocks with one predecessor, which need no stand-in. */
  private Value readAtEnd(Block block, int variable) {
    Block source = block;
    while (source.predecessors().size() == 1 && !latest.containsKey(key(source, variable))) {
      source = source.predecessors().getFirst();
    }
    Value value = read(source, variable);
    for (Block step = block; step != source; step = step.predecessors().getFirst()) {
      assign(step, variable, value);
    }
    return value;
  }

  private boolean replaceIfTrivial(Value phi) {
    Value only = null;
    for (int i = 0; i < phi.operandCount(); i++) {
      Value operand = phi.operand(i);
      if (operand != phi && operand != only) {
        if (only != null) {
          return false;
        }
        only = operand;
      }
    }
    phi.replaceWith(only == null ? procedure.literal(phi.type(), 0) : only);
    return true;
  }

  private static long key(Block block, int variable) {
    return (long) block.id() << Integer.SIZE | variable;
  }
}
