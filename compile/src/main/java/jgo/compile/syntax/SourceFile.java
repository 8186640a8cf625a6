package jgo.compile.syntax;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text of one file, whose bytes own consecutive positions of a {@link SourceMap}. */
public final class SourceFile {
  /** From {@code offset} on, the text claims to come from {@code origin}. */
  private record LineDirective(int offset, Position origin) {}

  private final String name;
  private final byte[] content;
  private final int base;
  private final int[] lineStarts;
  private final List<LineDirective> directives = new ArrayList<>();

  SourceFile(String name, byte[] content, int base) {
    this.name = name;
    this.content = content;
    this.base = base;
    IntArrayList starts = new IntArrayList(content.length / 24 + 1);
    starts.add(0);
    for (int i = 0; i < content.length; i++) {
      if (content[i] == '\n') {
        starts.add(i + 1);
      }
    }
    this.lineStarts = starts.toIntArray();
  }

  public String name() {
    return name;
  }

  public byte[] content() {
    return content;
  }

  /** The position of the file's first byte. */
  public int base() {
    return base;
  }

  public int lineCount() {
    return lineStarts.length;
  }

  /** The bytes of a line, counted from 1, without its newline. */
  public byte[] line(int number) {
    return Arrays.copyOfRange(
        content,
        lineStarts[number - 1],
        number < lineStarts.length ? lineStarts[number] - 1 : content.length);
  }

  /** Only the parser calls this, in source order, before other threads see the file's positions. */
  void addLineDirective(int offset, Position origin) {
    directives.add(new LineDirective(offset, origin));
  }

  Position physical(int offset) {
    int line = lineIndex(offset);
    return new Position(name, line + 1, offset - lineStarts[line] + 1);
  }

  Position adjusted(int offset) {
    LineDirective directive = directiveAt(offset);
    if (directive == null) {
      return physical(offset);
    }
    Position origin = directive.origin();
    int line = lineIndex(offset);
    int linesDown = line - lineIndex(directive.offset());
    int column = offset - lineStarts[line] + 1;
    if (origin.column() == 0) {
      column = 0;
    } else if (linesDown == 0) {
      column = origin.column() + offset - directive.offset();
    }
    return new Position(origin.file(), origin.line() + linesDown, column);
  }

  boolean isAdjusted(int offset) {
    return directiveAt(offset) != null;
  }

  private @Nullable LineDirective directiveAt(int offset) {
    int low = 0;
    int high = directives.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (directives.get(middle).offset() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? null : directives.get(low - 1);
  }

  private int lineIndex(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found : -found - 2;
  }
}
