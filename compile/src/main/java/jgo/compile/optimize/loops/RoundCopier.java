package jgo.compile.optimize.loops;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.compile.analysis.Edges;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Value;

/** Writes rounds of a loop, or parts of them, in a new block before it. */
class RoundCopier extends Builder {
  final StraightLoop loop;
  private final Map<Value, Value> copies = new HashMap<>();

  RoundCopier(Procedure procedure, StraightLoop loop) {
    super(procedure);
    this.loop = loop;
    enter(Edges.split(procedure, loop.entry(), loop.header()));
    loop.phis().forEach(phi -> copies.put(phi, loop.initial(phi)));
  }

  /** Returns what stands for a value in the round being written. */
  final Value current(Value value) {
    return copies.getOrDefault(value, value);
  }

  final Value copy(Value value) {
    Value[] operands = value.operands();
    for (int i = 0; i < operands.length; i++) {
      operands[i] = current(operands[i]);
    }
    at(value);
    copies.put(value, add(value.copy(operands)));
    return current(value);
  }

  final void nextRound() {
    List<Value> next = loop.phis().stream().map(phi -> current(loop.next(phi))).toList();
    for (int i = 0; i < next.size(); i++) {
      copies.put(loop.phis().get(i), next.get(i));
    }
  }
}
