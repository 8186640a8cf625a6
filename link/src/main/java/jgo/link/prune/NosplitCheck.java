package jgo.link.prune;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import jgo.arch.relocation.LinkTarget;
import jgo.link.load.SymbolTable;
import jgo.link.load.Unit;
import jgo.objfile.goobj.Auxiliary;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.SymbolFlag;
import jgo.objfile.goobj.SymbolName;

/**
 * Checks that no chain of nosplit functions outgrows the room that the runtime keeps for them. A
 * function that does check its stack, as any called indirectly is taken to, needs room only to call
 * morestack.
 */
public final class NosplitCheck {
  /** The runtime's {@code StackNosplitBase}. */
  private static final int RESERVE = 800;

  private static final long UNBOUNDED = Integer.MAX_VALUE;

  /**
   * The worst case of a function.
   *
   * @param total the bytes used from its entry, callees included
   * @param own the bytes used up to the entry of the callee
   * @param callee the function in which the worst case continues, or 0
   */
  private record Need(long total, long own, int callee) {}

  private final SymbolTable symbols;
  private final LinkTarget target;
  private final int limit;
  private final Int2ObjectOpenHashMap<Need> needs = new Int2ObjectOpenHashMap<>();

  private NosplitCheck(SymbolTable symbols, LinkTarget target) {
    this.symbols = symbols;
    this.target = target;
    this.limit = RESERVE - target.callSize() - target.bytesBelowFrame();
    // It leaves the goroutine's stack before it calls anything.
    needs.put(symbols.find(SymbolName.abi0("runtime.morestack")), new Need(0, 0, 0));
  }

  /** Reports each overflow once, from the function that starts the chain. */
  public static void run(SymbolTable symbols, LinkTarget target, IntList functions) {
    new NosplitCheck(symbols, target).check(functions);
    symbols.problems().throwIfAny();
  }

  private void check(IntList functions) {
    IntList overflowing = new IntArrayList();
    IntSet continued = new IntOpenHashSet();
    for (int i = 0; i < functions.size(); i++) {
      int function = functions.getInt(i);
      if (symbols.has(function, SymbolFlag.NOSPLIT) && need(function).total() > limit) {
        overflowing.add(function);
        continued.add(need(function).callee());
      }
    }
    // Only functions in a cycle can all continue one another's chains.
    if (!continued.containsAll(overflowing)) {
      overflowing.removeAll(continued);
    }
    overflowing.forEach(function -> symbols.problems().add(describe(function)));
  }

  private Need need(int function) {
    Need need = needs.get(function);
    if (need == null) {
      if (!symbols.has(function, SymbolFlag.NOSPLIT)) {
        return new Need(target.callSize(), target.callSize(), 0);
      }
      needs.put(function, new Need(UNBOUNDED, 0, 0));
      need = measure(function);
      needs.put(function, need);
    }
    return need;
  }

  private Need measure(int function) {
    Unit unit = symbols.unit(function);
    ObjectFile file = unit.file();
    int index = symbols.index(function);
    int table = symbols.resolve(unit, file.auxiliary(index, Auxiliary.PCSP));
    byte[] pcsp = table == 0 ? new byte[0] : symbols.data(table);
    Need worst = new Need(0, 0, 0);
    int relocation = file.firstRelocation(index);
    int end = file.firstRelocation(index + 1);
    for (var runs = new PcTable.Runs(pcsp, 0, pcsp.length); runs.next(); ) {
      worst = worse(worst, new Need(runs.value(), runs.value(), 0));
      int endPc = runs.end() * target.pcQuantum();
      for (; relocation < end && file.relocationOffset(relocation) < endPc; relocation++) {
        RelocationType type = RelocationType.of(file.relocationCode(relocation));
        long atCallee = (long) runs.value() + target.callSize();
        if (type == RelocationType.CALLIND) {
          worst = worse(worst, new Need(atCallee + target.callSize(), atCallee, 0));
        } else if (type != null && target.isDirectCall(type)) {
          int callee = symbols.target(unit, relocation);
          if (symbols.isDefined(callee)) {
            worst = worse(worst, new Need(atCallee + need(callee).total(), atCallee, callee));
          }
        }
      }
    }
    return worst;
  }

  private static Need worse(Need first, Need second) {
    return second.total() > first.total() ? second : first;
  }

  private String describe(int start) {
    String name = symbols.name(start);
    StringBuilder text = new StringBuilder();
    text.append(name + ": nosplit stack over " + limit + " byte limit\n" + name);
    IntSet seen = new IntOpenHashSet();
    int function = start;
    for (; function != 0 && seen.add(function); function = need(function).callee()) {
      Need need = need(function);
      text.append("\n    grows ").append(need.callee() == 0 ? need.total() : need.own());
      text.append(need.callee() == 0 ? " bytes" : " bytes, calls " + symbols.name(need.callee()));
    }
    String excess = (need(start).total() - limit) + " bytes over limit";
    return text + "\n    " + (function == 0 ? excess : "infinite cycle");
  }
}
