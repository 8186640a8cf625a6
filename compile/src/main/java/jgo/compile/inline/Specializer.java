package jgo.compile.inline;

import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Global;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/**
 * Leads a call that passes known functions, such as a sort with its comparator, to a version of the
 * callee that is compiled for just those. There they are called directly, or inlined.
 */
final class Specializer {
  /** Code that passes its functions on in other orders must not multiply without bound. */
  private static final int MOST_FUNCTIONS = 2;

  private Specializer() {}

  /**
   * Returns whether it changed any call.
   *
   * @param pays tells whether a version gains anything, and must say the same in every package
   */
  static boolean run(Procedure body, BiPredicate<Callee, Collection<Global>> pays) {
    boolean changed = false;
    for (Block block : body.blocks()) {
      for (Value value : block.isCold() ? List.<Value>of() : block.values()) {
        if (value instanceof Value.Call call
            && call.callee != null
            && call.callee.has(Callee.Trait.DUPLICATE_OK)
            && Obstacles.of(call.callee) == null) {
          SortedMap<Integer, Global> functions = knownFunctions(call);
          if (!functions.isEmpty()
              && functions.size() <= MOST_FUNCTIONS
              && call.callee.specializedOn(functions) instanceof Callee version
              && pays.test(version, functions.values())) {
            call.callee = version;
            changed = true;
          }
        }
      }
    }
    return changed;
  }

  /** Tells whether a body calls one of some functions, or hands it on to other generic code. */
  static boolean uses(Procedure body, Collection<Global> functions) {
    for (Block block : body.blocks()) {
      for (Value value : block.values()) {
        if (value instanceof Value.Call call
            && call.callee != null
            && functions.stream().anyMatch(function -> uses(call, function))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean uses(Value.Call call, Global function) {
    return call.callee == function.addressAt(0)
        || call.callee.has(Callee.Trait.DUPLICATE_OK)
            && knownFunctions(call).containsValue(function);
  }

  private static SortedMap<Integer, Global> knownFunctions(Value.Call call) {
    SortedMap<Integer, Global> functions = new TreeMap<>();
    for (int i = 0; i < call.signature.inputCount(); i++) {
      if (call.operand(i) instanceof Value.Address address
          && address.type() == Scalar.POINTER
          && address.global.addressAt(0) instanceof Callee) {
        functions.put(i, address.global);
      }
    }
    return functions;
  }
}
