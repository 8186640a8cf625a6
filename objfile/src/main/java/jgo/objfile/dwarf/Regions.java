package jgo.objfile.dwarf;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import jgo.objfile.goobj.FunctionInfo;
import jgo.objfile.goobj.PcTable;
import org.jspecify.annotations.Nullable;

/**
 * The tree of a function's scopes and inlined calls, and the code that belongs to each. Region 0 is
 * the function, the scopes follow, and then the calls.
 */
final class Regions {
  final int firstCall;
  private final List<DebugScope> scopes;
  private final int[] parents;
  private final int[] firstChildren;
  private final int[] nextSiblings;

  /** Starts and ends, alternating; null for a region that has no code. */
  private final @Nullable IntArrayList[] ranges;

  Regions(FunctionDescription description, FunctionInfo info) {
    scopes = description.scopes();
    firstCall = 1 + scopes.size();
    parents = new int[firstCall + info.inlineTree().size()];
    firstChildren = new int[parents.length];
    nextSiblings = new int[parents.length];
    ranges = new IntArrayList[parents.length];
    for (int region = parents.length - 1; region > 0; region--) {
      int parent =
          region < firstCall
              ? ofScope(scopes.get(region - 1).parent())
              : around(info.inlineTree().get(region - firstCall));
      parents[region] = parent;
      nextSiblings[region] = firstChildren[parent];
      firstChildren[parent] = region;
    }
    if (parents.length > 1) {
      assignCode(description, info);
    }
  }

  static int ofScope(int scope) {
    return scope + 1;
  }

  /** Returns 0 if there is none. */
  int firstChild(int region) {
    return firstChildren[region];
  }

  /** Returns 0 if there is none. */
  int nextSibling(int region) {
    return nextSiblings[region];
  }

  @Nullable IntArrayList ranges(int region) {
    return ranges[region];
  }

  private int around(FunctionInfo.InlinedCall call) {
    return call.parent() >= 0 ? firstCall + call.parent() : atLine(call.line());
  }

  /** Scopes are sorted by their first lines, so the last to start leads to the innermost. */
  private int atLine(int line) {
    int low = 0;
    int high = scopes.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (scopes.get(middle).firstLine() <= line) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    int scope = low - 1;
    while (scope != DebugScope.FUNCTION && scopes.get(scope).lastLine() < line) {
      scope = scopes.get(scope).parent();
    }
    return ofScope(scope);
  }

  private void assignCode(FunctionDescription description, FunctionInfo info) {
    PcTable.Runs calls = description.runs(info.pcinline());
    PcTable.Runs lines = description.runs(info.pcline());
    int at = 0;
    while (calls.reach(at)) {
      int end = calls.end();
      int region = calls.value() >= 0 ? firstCall + calls.value() : 0;
      if (region == 0 && !scopes.isEmpty() && lines.reach(at)) {
        region = atLine(lines.value());
        end = Math.min(end, lines.end());
      }
      for (; region != 0; region = parents[region]) {
        extend(region, at * description.quantum(), end * description.quantum());
      }
      at = end;
    }
  }

  private void extend(int region, int start, int end) {
    IntArrayList bounds = ranges[region];
    if (bounds == null) {
      bounds = new IntArrayList(4);
      ranges[region] = bounds;
    } else if (bounds.topInt() == start) {
      bounds.set(bounds.size() - 1, end);
      return;
    }
    bounds.add(start);
    bounds.add(end);
  }
}
