package jgo.link.layout;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import jgo.arch.relocation.LinkTarget;
import jgo.link.load.SymbolTable;
import jgo.link.load.Unit;
import jgo.objfile.goobj.Abi;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.ObjectFile;
import jgo.objfile.goobj.PcTable;
import jgo.objfile.goobj.RelocationType;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolKind;

/**
 * Lets calls reach further than the processor's instruction does. The text is cut into stretches,
 * each so short that a call reaches its own and both neighbours. A call to any other stretch goes
 * through a trampoline at the end of its own.
 */
public final class Trampolines {
  /** Two stretches take half of the reach, which leaves the other half for their trampolines. */
  private static final int STRETCHES_IN_REACH = 4;

  private record Call(int stretch, int callee, long addend) {}

  private final SymbolTable symbols;
  private final LinkTarget target;
  private final Int2IntOpenHashMap stretches = new Int2IntOpenHashMap();
  private final Object2IntOpenHashMap<Call> trampolines = new Object2IntOpenHashMap<>();

  Trampolines(SymbolTable symbols, LinkTarget target) {
    this.symbols = symbols;
    this.target = target;
  }

  /** Returns the trampoline that a caller has for a call that is out of reach, or 0. */
  public int find(int caller, int callee, long offset) {
    return trampolines.getInt(new Call(stretches.get(caller), callee, offset));
  }

  /**
   * Adds trampolines among the functions, if the text is too long to do without.
   *
   * @param text lists of functions, all in address order
   * @param room the most bytes that a function takes, padding included
   */
  void insert(List<IntList> text, IntUnaryOperator room) {
    long size = 0;
    for (IntList functions : text) {
      size += functions.intStream().mapToLong(room::applyAsInt).sum();
    }
    if (size < target.callReach()) {
      return;
    }
    long offset = 0;
    for (IntList functions : text) {
      for (int function : functions) {
        stretches.put(function, (int) (offset / (target.callReach() / STRETCHES_IN_REACH)));
        offset += room.applyAsInt(function);
      }
    }
    text.forEach(this::insertAmong);
  }

  private void insertAmong(IntList functions) {
    int[] callers = functions.toIntArray();
    functions.clear();
    Set<Call> wanted = new LinkedHashSet<>();
    for (int i = 0; i < callers.length; i++) {
      functions.add(callers[i]);
      collectFarCalls(callers[i], wanted);
      if (i + 1 == callers.length || stretches.get(callers[i + 1]) != stretches.get(callers[i])) {
        int[] made = symbols.generate(wanted.stream().map(this::trampoline).toList());
        int next = 0;
        for (Call call : wanted) {
          trampolines.put(call, made[next++]);
        }
        functions.addElements(functions.size(), made);
        wanted.clear();
      }
    }
  }

  private void collectFarCalls(int caller, Set<Call> wanted) {
    Unit unit = symbols.unit(caller);
    ObjectFile file = unit.file();
    int index = symbols.index(caller);
    int stretch = stretches.get(caller);
    for (int r = file.firstRelocation(index), end = file.firstRelocation(index + 1); r < end; r++) {
      if (RelocationType.of(file.relocationCode(r)) instanceof RelocationType type
          && target.isDirectCall(type)) {
        int callee = symbols.target(unit, r);
        // A removed function's stand-in is in the runtime, which any stretch may be far from.
        int reached = stretches.containsKey(callee) ? callee : symbols.find(Placement.NOTHING);
        Call call = new Call(stretch, reached, target.callOffset(file.relocationAddend(r)));
        if (reached != 0
            && Math.abs(stretches.get(reached) - stretch) > 1
            && !trampolines.containsKey(call)) {
          wanted.add(call);
        }
      }
    }
  }

  /** A signal may arrive in a trampoline, so it has the tables of a function without a frame. */
  private Symbol trampoline(Call call) {
    String name =
        String.format(
            Locale.ROOT,
            "%s%+d-tramp%d.%d",
            symbols.name(call.callee),
            call.addend,
            call.stretch,
            call.callee);
    Symbol symbol = new Symbol(name, Abi.ABI0, SymbolKind.TEXT);
    target.writeTrampoline(symbol, SymbolTable.reference(call.callee), call.addend);
    FunctionInfo info = new FunctionInfo().setFlags(FunctionInfo.ASSEMBLY).setStartLine(1);
    IntFunction<byte[]> constant =
        value -> new PcTable(target.pcQuantum(), value).finish((int) symbol.size());
    info.setPcsp(constant.apply(0))
        .setPcline(constant.apply(1))
        .setPcfile(constant.apply(info.fileIndex("<autogenerated>")));
    return symbol.setFunction(info);
  }
}
