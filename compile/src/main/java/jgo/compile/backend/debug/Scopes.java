package jgo.compile.backend.debug;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jgo.compile.backend.SourceLines;
import jgo.compile.ssa.Callee;
import jgo.compile.ssa.Procedure;
import jgo.compile.ssa.SourceVariable;
import jgo.objfile.dwarf.DebugScope;

/**
 * Nests a function's variables in scopes of whole lines. In optimized code only the names that are
 * declared more than once get a scope, which is all that it takes to tell them apart.
 */
final class Scopes {
  private record Extent(int end, int firstLine, int lastLine) {}

  final List<DebugScope> list = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final Set<String> repeated = new HashSet<>();
  private final Int2IntOpenHashMap byEnd = new Int2IntOpenHashMap(0);
  private final boolean complete;

  Scopes(Procedure procedure, SourceLines lines) {
    complete = procedure.callee().has(Callee.Trait.DEBUGGABLE);
    for (SourceVariable variable : procedure.variables()) {
      if (!names.add(variable.name())) {
        repeated.add(variable.name());
      }
    }
    if (complete || !repeated.isEmpty()) {
      nest(extents(procedure, lines));
    }
  }

  int of(SourceVariable variable) {
    return needsScope(variable) ? byEnd.get(variable.end()) : DebugScope.FUNCTION;
  }

  private boolean needsScope(SourceVariable variable) {
    return variable.end() != 0 && (complete || repeated.contains(variable.name()));
  }

  /**
   * A scope runs from its first variable's definition, and they come in the order of the source.
   */
  private List<Extent> extents(Procedure procedure, SourceLines lines) {
    Map<Integer, Extent> extents = new LinkedHashMap<>();
    for (SourceVariable variable : procedure.variables()) {
      if (needsScope(variable)) {
        int start = variable.start() == 0 ? variable.position() : variable.start();
        extents.computeIfAbsent(
            variable.end(), end -> new Extent(end, lines.line(start), lines.line(end)));
      }
    }
    List<Extent> sorted = new ArrayList<>(extents.values());
    sorted.sort(
        Comparator.comparingInt(Extent::firstLine).thenComparingInt(extent -> -extent.lastLine));
    return sorted;
  }

  private void nest(List<Extent> extents) {
    for (Extent extent : extents) {
      int parent = list.size() - 1;
      while (parent != DebugScope.FUNCTION && list.get(parent).lastLine() < extent.lastLine) {
        parent = list.get(parent).parent();
      }
      byEnd.put(extent.end, list.size());
      list.add(new DebugScope(parent, extent.firstLine, extent.lastLine));
    }
  }
}
