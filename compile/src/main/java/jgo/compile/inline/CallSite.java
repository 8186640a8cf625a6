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
 * @param functionArguments the inputs that are known functions, as bits
 */
record CallSite(Value.Call call, Callee callee, int allowance, long functionArguments) {
  static final int USUAL = 64;
  static final int IN_LOOP = 128;

  /** For a callee that calls a function which the call names, as an iterator does. */
  static final int WITH_KNOWN_FUNCTION = 400;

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
    // Frames that cannot grow have a budget that was set for gc's inliner.
    Loops loops = procedure.callee().has(Callee.Trait.NO_SPLIT) ? null : new Loops(procedure);
    List<CallSite> sites = new ArrayList<>(calls.size());
    for (Value.Call call : calls) {
      Callee callee = call.callee;
      boolean hot = loops != null && loops.of(call.block()) != null && !call.block().isCold();
      int allowance = hot ? IN_LOOP : USUAL;
      if (callee == null) {
        callee = ((Value.Closure) call.operand(0)).code;
        allowance = callee.has(Callee.Trait.RANGE_BODY) ? WITH_KNOWN_FUNCTION : IN_LOOP;
        allowance = closureCalls.get(call.operand(0).id()) == 1 ? ONLY_CALL : allowance;
      }
      sites.add(new CallSite(call, callee, allowance, functionArguments(call)));
    }
    return sites;
  }

  /** Returns the most that any call allows a function that calls the given parameters. */
  static int greatestAllowance(Callee callee, long calledParameters) {
    if (callee.captures() != null) {
      return ONLY_CALL;
    }
    return calledParameters == 0 ? IN_LOOP : WITH_KNOWN_FUNCTION;
  }

  /** Returns the allowance for a callee that calls the given parameters. */
  int allowanceFor(long calledParameters) {
    boolean pays = (functionArguments & calledParameters) != 0;
    return pays ? Math.max(allowance, WITH_KNOWN_FUNCTION) : allowance;
  }

  /** Tells whether the call is part of the callee's own body, however indirectly. */
  boolean isRecursive(Procedure caller) {
    for (InlineSite site = call.site(); site != null; site = site.parent) {
      // The same iterator may well serve two nested loops, through different closures.
      if (site.callee == callee && call.op() == Op.CALL && functionArguments == 0) {
        return true;
      }
    }
    return caller.callee() == callee;
  }

  private static long functionArguments(Value.Call call) {
    long bits = 0;
    int count = Math.min(Long.SIZE, call.operandCount() - call.firstArgument());
    for (int i = 0; i < count; i++) {
      Value argument = call.operand(call.firstArgument() + i);
      if (argument.op() == Op.MAKE_CLOSURE
          || argument instanceof Value.Address address
              && address.type() == Scalar.POINTER
              && address.global.addressAt(0) instanceof Callee) {
        bits |= 1L << i;
      }
    }
    return bits;
  }
}
