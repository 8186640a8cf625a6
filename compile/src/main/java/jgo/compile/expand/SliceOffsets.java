package jgo.compile.expand;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jgo.compile.analysis.Uses;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Builder;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.Scalar;
import jgo.compile.ssa.Value;

/**
 * Spells out {@link Op#SLICE_OFFSET}. The pointer of an empty slice must not lie past its array
 * when the collector looks, but that happens exactly only at calls and in memory. A pointer that
 * serves only for accesses between two calls may therefore be advanced without a test.
 *
 * <p>No later pass may lengthen such a pointer's life.
 */
public final class SliceOffsets extends Builder {
  private static final int MOST_DERIVED = 48;

  /** Routines in assembly, during which the collector never looks at their arguments. */
  private static final Set<String> LEAVES =
      Set.of("runtime.memmove", "runtime.memequal", "runtime.memclrNoHeapPointers");

  private SliceOffsets(Procedure procedure) {
    super(procedure);
  }

  /** Returns false, as the result needs no tidying. */
  public static boolean expand(Procedure procedure) {
    List<Value> offsets = new ArrayList<>();
    for (Block block : procedure.blocks()) {
      for (Value value : block.values()) {
        if (value.op() == Op.SLICE_OFFSET) {
          offsets.add(value);
        }
      }
    }
    if (!offsets.isEmpty()) {
      SliceOffsets pass = new SliceOffsets(procedure);
      Uses uses = new Uses(procedure);
      Set<Value> unseen =
          offsets.stream()
              .filter(offset -> pass.staysUnseen(offset, uses))
              .collect(Collectors.toSet());
      offsets.stream().map(Value::block).distinct().forEach(block -> pass.rewrite(block, unseen));
    }
    return false;
  }

  private boolean staysUnseen(Value offset, Uses uses) {
    List<Value> derived = new ArrayList<>(uses.of(offset));
    for (int i = 0; i < derived.size(); i++) {
      Value pointer = derived.get(i);
      if (derived.size() > MOST_DERIVED
          || pointer.op() != Op.POINTER_ADD
              && (pointer.op() != Op.PHI || pointer.type() != Scalar.POINTER)) {
        return false;
      }
      for (Value user : uses.of(pointer)) {
        boolean derives = user.op() == Op.PHI || user.op() == Op.POINTER_ADD;
        if (derives && !derived.contains(user)) {
          derived.add(user);
        } else if (!derives && !onlyAccesses(user, pointer)) {
          return false;
        }
      }
    }
    return derived.stream()
        .noneMatch(pointer -> uses.mayLiveAcross(pointer, value -> value.op().isCall()));
  }

  private static boolean onlyAccesses(Value user, Value pointer) {
    return switch (user.op()) {
      case LOAD, MOVE, ZERO, NIL_CHECK -> true;
      case STORE -> user.operand(1) != pointer;
      case CALL -> isLeaf(user);
      default -> false;
    };
  }

  private static boolean isLeaf(Value value) {
    return value instanceof Value.Call call
        && call.callee != null
        && LEAVES.contains(call.callee.symbol().name());
  }

  private void rewrite(Block block, Set<Value> unseen) {
    enter(block);
    for (Value value : block.takeValues()) {
      if (value.op() != Op.SLICE_OFFSET) {
        block.add(value);
      } else {
        at(value);
        value.replaceWith(unseen.contains(value) ? value.operand(0) : masked(value));
      }
    }
  }

  private Value masked(Value offset) {
    Value rest = offset.operand(1);
    return select(compare(Op.EQUAL, rest, word(0)), rest, offset.operand(0));
  }
}
