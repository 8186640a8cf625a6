package jgo.compile.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jgo.objfile.tool.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Gives meaning to the positions of one compilation. A position is one {@code int}: 0 is none, a
 * positive one is a byte of a source file (ordered as the files were added), and a negative one is
 * a place that export data named. Safe for use by several threads.
 */
public final class SourceMap {
  public static final int NONE = 0;

  private volatile SourceFile[] files = {};
  private final List<Position> imported = new ArrayList<>();
  private final Map<Position, Integer> importedPositions = new HashMap<>();

  public synchronized SourceFile addFile(String name, byte[] content) {
    int base = 1;
    if (files.length > 0) {
      SourceFile last = files[files.length - 1];
      base = Math.addExact(last.base(), last.content().length + 1);
    }
    SourceFile[] longer = Arrays.copyOf(files, files.length + 1);
    longer[files.length] = new SourceFile(name, content, base);
    files = longer;
    return longer[longer.length - 1];
  }

  /** A position for a place in another package. Its number may depend on thread timing. */
  public synchronized int importPosition(String file, int line, int column) {
    Position place = new Position(file, line, column);
    Integer known = importedPositions.putIfAbsent(place, -imported.size() - 1);
    if (known != null) {
      return known;
    }
    imported.add(place);
    return -imported.size();
  }

  /** The place as line directives present it: what users and the runtime see. */
  public Position resolve(int position) {
    SourceFile file = file(position);
    return file == null ? foreign(position) : file.adjusted(position - file.base());
  }

  /** The place in the file that was read, whatever line directives say. */
  public Position physical(int position) {
    SourceFile file = file(position);
    return file == null ? foreign(position) : file.physical(position - file.base());
  }

  /** Whether a line directive governs the position. */
  public boolean isAdjusted(int position) {
    SourceFile file = file(position);
    return file != null && file.isAdjusted(position - file.base());
  }

  public Diagnostic diagnostic(int position, String message) {
    Position place = resolve(position);
    return new Diagnostic(place.file(), place.line(), place.column(), message);
  }

  /** The file that holds the position; null for none and for imported positions. */
  public @Nullable SourceFile file(int position) {
    if (position <= NONE) {
      return null;
    }
    SourceFile[] known = files;
    int low = 0;
    int high = known.length - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (known[middle].base() <= position) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return known[low];
  }

  private synchronized Position foreign(int position) {
    return position == NONE ? Position.UNKNOWN : imported.get(-position - 1);
  }
}
