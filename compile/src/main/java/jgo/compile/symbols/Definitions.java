package jgo.compile.symbols;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.Relocation;
import jgo.objfile.goobj.Symbol;
import jgo.objfile.goobj.SymbolName;
import jgo.objfile.goobj.SymbolRef;
import org.jspecify.annotations.Nullable;

/**
 * The symbols of the object being built. A definition can be offered under its name, and is then
 * made only if an emitted symbol refers to that name.
 */
public final class Definitions {
  private final List<Symbol> emitted = new ArrayList<>();
  private final Map<SymbolName, Runnable> offers = new ConcurrentHashMap<>();
  private final Set<SymbolName> demanded = new HashSet<>();
  private final Set<Symbol> scanned = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Runnable> due = new ArrayDeque<>();

  /** Says how to define a name. Unlike the other methods, any thread may call it. */
  public void offer(SymbolName name, Runnable define) {
    offers.putIfAbsent(name, define);
  }

  /** Adds a finished symbol to the object, and demands what it refers to. */
  public void emit(Symbol symbol) {
    emitted.add(symbol);
    demand(symbol);
  }

  public void demand(@Nullable SymbolRef reference) {
    if (reference instanceof SymbolName name) {
      Runnable define = offers.get(name);
      if (define != null && demanded.add(name)) {
        due.add(define);
      }
    } else if (reference instanceof Symbol symbol && scanned.add(symbol)) {
      for (Relocation relocation : symbol.relocations()) {
        demand(relocation.target());
      }
      demand(symbol.goType());
      if (symbol.function() instanceof FunctionInfo function) {
        function.funcdata().forEach(this::demand);
      }
    }
  }

  /** Makes every definition that has been demanded, and those that they demand in turn. */
  public void defineDemanded() {
    while (!due.isEmpty()) {
      due.remove().run();
    }
  }

  public List<Symbol> emitted() {
    return emitted;
  }
}
