package jgo.compile.optimize;

import java.util.ArrayList;
import java.util.List;
import jgo.compile.analysis.Edges;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;
import org.jspecify.annotations.Nullable;

/**
 * Removes phis that only pass one value round among themselves, such as the state of a range over a
 * function whose body is skipped in some rounds. No phi shows that alone, so each is taken to have
 * one source until an operand proves otherwise.
 */
final class PhiCycles {
  private static final int MOST_ROUNDS = 8;

  /** For each phi: null at first, then its one source, and itself once it has several. */
  private final @Nullable Value[] sources;

  private PhiCycles(Procedure procedure) {
    sources = new Value[procedure.valueCount()];
  }

  /** Returns whether it removed any. */
  static boolean remove(Procedure procedure) {
    List<Value> phis = new ArrayList<>();
    procedure.blocks().forEach(block -> phis.addAll(Edges.phis(block)));
    if (phis.size() < 2) {
      return false;
    }
    PhiCycles pass = new PhiCycles(procedure);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      boolean changed = false;
      for (Value phi : phis) {
        changed |= pass.update(phi);
      }
      if (!changed) {
        return pass.replace(phis);
      }
    }
    return false;
  }

  private boolean update(Value phi) {
    Value before = sources[phi.id()];
    Value source = before;
    for (int i = 0; i < phi.operandCount() && source != phi; i++) {
      Value operand = phi.operand(i);
      Value incoming = operand.op() == Op.PHI ? sources[operand.id()] : operand;
      if (incoming != null && incoming != source) {
        source = source == null ? incoming : phi;
      }
    }
    sources[phi.id()] = source;
    return source != before;
  }

  private boolean replace(List<Value> phis) {
    phis.removeIf(phi -> !isRedundant(phi));
    for (Block block : phis.stream().map(Value::block).distinct().toList()) {
      block.values().removeIf(value -> value.op() == Op.PHI && isRedundant(value));
    }
    phis.forEach(phi -> phi.replaceWith(sources[phi.id()]));
    return !phis.isEmpty();
  }

  private boolean isRedundant(Value phi) {
    return sources[phi.id()] != null && sources[phi.id()] != phi;
  }
}
