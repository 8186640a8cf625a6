package jgo.compile.inline;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import jgo.compile.analysis.Loops;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.InlineSite;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/**
 * A call of a known function, and the largest body that may replace it.
 *
 * @param allowance what the call's place allows
 * @param loopDepth how many loops are around it, or zero if it rarely runs
 * @param functionArguments the inputs that are known functions or, in a loop, known itabs, as bits
 */
record CallSite(
    Value.Call call, Callee callee, int allowance, int loopDepth, long functionArguments) {
  /** For a call that rarely runs: a few instructions and at most one call. */
  static final int RARE = Costs.CALL + 4;

  static final int USUAL = 40;

  /** For a callee whose allocations may then stay in the caller's frame. */
  static final int ALLOCATING = 72;

  static final int IN_LOOP = 120;

  /** For a callee that calls a function which the call names, as an iterator does. */
  static final int WITH_KNOWN_FUNCTION = 200;

  /** For the body of a loop over a function, which has several calls. */
  static final int RANGE_BODY = 400;

  /** For a closure whose own code then goes away. */
  static final int ONLY_CALL = 2000;

  /** Returns the calls in a procedure whose callee is known. */
  static List<CallSite> in(Procedure procedure) {
    List<Value.Call> calls = new ArrayList<>();
    Int2IntOpenHashMap closureCalls = new Int2IntOpenHashMap(0);
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (value.op() == Op.CALL) {
          calls.add((Value.Call) value);
        } else if (value.op() == Op.CALL_CLOSURE && value.operand(0).op() == Op.MAKE_CLOSURE) {
          calls.add((Value.Call) value);
          closureCalls.addTo(value.operand(0).id(), 1);
        }
      }
    }
    if (calls.isEmpty()) {
      return List.of();
    }
    // Frames that cannot grow have a budget that was set for gc's inliner, and count on all it
    // does.
    Loops loops = procedure.callee().has(Callee.Trait.NO_SPLIT) ? null : new Loops(procedure);
    List<CallSite> sites = new ArrayList<>(calls.size());
    for (Value.Call call : calls) {
      Callee callee = call.callee;
      boolean cold = call.block().isCold();
      int depth = loops == null || cold ? 0 : loops.depthOf(call.block());
      int allowance = loops == null ? ALLOCATING : cold ? RARE : depth > 0 ? IN_LOOP : USUAL;
      if (callee == null) {
        callee = ((Value.Closure) call.operand(0)).code;
        allowance = callee.has(Callee.Trait.RANGE_BODY) ? RANGE_BODY : allowance;
        allowance = closureCalls.get(call.operand(0).id()) == 1 ? ONLY_CALL : allowance;
      }
      sites.add(new CallSite(call, callee, allowance, depth, functionArguments(call, depth > 0)));
    }
    return sites;
  }

  /** Returns the most that any call allows a function with the given benefits. */
  static int greatestAllowance(Callee callee, long benefits) {
    if (callee.captures() != null) {
      return ONLY_CALL;
    }
    return (benefits & ~Costs.ALLOCATES) == 0 ? IN_LOOP : RANGE_BODY;
  }

  /** Returns the allowance for a callee with the given benefits. */
  int allowanceFor(long benefits) {
    return Math.max(allowance, earnedBy(benefits));
  }

  /** Returns what a callee's benefits allow wherever the call is. */
  int earnedBy(long benefits) {
    if ((functionArguments & benefits) != 0) {
      return passesRangeBody() ? RANGE_BODY : WITH_KNOWN_FUNCTION;
    }
    return (benefits & Costs.ALLOCATES) != 0 && allowance > RARE ? ALLOCATING : 0;
  }

  /** Tells whether the call is part of the callee's own body, however indirectly. */
  boolean isRecursive(Procedure caller) {
    for (InlineSite site = call.site(); site != null; site = site.parent) {
      // The same iterator may well serve two nested loops, through different closures.
      boolean ownCall = site == call.site();
      if (site.callee == callee && call.op() == Op.CALL && (ownCall || functionArguments == 0)) {
        return true;
      }
    }
    return caller.callee() == callee;
  }

  private boolean passesRangeBody() {
    return call.operand(call.operandCount() - 1) instanceof Value.Closure closure
        && closure.code.has(Callee.Trait.RANGE_BODY);
  }

  private static long functionArguments(Value.Call call, boolean hot) {
    long bits = 0;
    int count = Math.min(Long.SIZE - 1, call.operandCount() - call.firstArgument());
    for (int i = 0; i < count; i++) {
      Value argument = call.operand(call.firstArgument() + i);
      if (argument.op() == Op.MAKE_CLOSURE
          || argument instanceof Value.Address address
              && (address.type() == Scalar.POINTER
                  ? address.global.addressAt(0) instanceof Callee
                  : hot)) {
        bits |= 1L << i;
      }
    }
    return bits;
  }
}
