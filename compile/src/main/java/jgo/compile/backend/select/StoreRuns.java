package jgo.compile.backend.select;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jgo.compile.backend.machine.Argument;
import jgo.compile.backend.machine.Binding;
import jgo.compile.backend.machine.MemoryOperand;
import jgo.compile.backend.machine.Virtual;
import jgo.compile.ssa.Op;
import jgo.compile.ssa.Value;
import jgo.objfile.goobj.SymbolName;

/** Groups pointer stores, so that one test of the write barrier serves several. */
public final class StoreRuns {
  /** Each takes two of a barrier's eight entries, and up to three registers. */
  private static final int MOST_BARRIERED = 4;

  private static final int LONGEST_RUN = 24;

  private StoreRuns() {}

  /** Returns the stores, in order, that can wait for a last one: nothing between reads memory. */
  public static List<Value.Access> endingAt(
      Selector selector, Value.Access last, int mostRegisters) {
    List<Value.Access> run = new ArrayList<>(List.of(last));
    int length = 1;
    int barriered = 1;
    int registers = 3;
    for (int distance = 1; distance < LONGEST_RUN && barriered < MOST_BARRIERED; distance++) {
      Value earlier = selector.beforeRoot(distance);
      if (earlier instanceof Value.Access store && store.op() == Op.STORE) {
        run.add(store);
        if (store.needsBarrier) {
          registers += store.operand(0) == last.operand(0) ? 1 : 3;
          length = registers <= mostRegisters ? run.size() : length;
          barriered++;
        }
      } else if (earlier == null || earlier.op().effect().compareTo(Op.Effect.GUARDED) > 0) {
        break;
      }
    }
    return run.subList(0, length).reversed();
  }

  /** Returns the memory that a run overwrites, and the registers that it writes there. */
  public static List<Argument> shown(
      Selector selector, List<Value.Access> run, Function<Value.Access, MemoryOperand> accessed) {
    List<Argument> shown = new ArrayList<>();
    for (Value.Access store : run) {
      if (store.needsBarrier) {
        shown.add(accessed.apply(store));
        Virtual pointer = selector.virtual(store.operand(1));
        if (!pointer.isConstant) {
          shown.add(Binding.use(pointer));
        }
      }
    }
    return shown;
  }

  /** Returns the routine that gives room for so many pointers. */
  public static SymbolName barrier(int pointers) {
    return SymbolName.internal("runtime.gcWriteBarrier" + pointers);
  }
}
