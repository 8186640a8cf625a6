package jgo.compile.inspect;

import com.google.common.primitives.Ints;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import jgo.compile.ssa.Block;
import jgo.compile.ssa.Procedure;

/** Draws a procedure's blocks as SVG, in rows by their longest distance from the entry. */
final class FlowDrawing {
  private static final int WIDTH = 44;
  private static final int HEIGHT = 22;
  private static final int COLUMN = 70;
  private static final int ROW = 52;

  /** Room on each side for the edges that pass other rows. */
  private static final int MARGIN = 50;

  private final List<Block> blocks;
  private final int[] rows;
  private final int[] columns;
  private final int[] rowSizes;
  private final int widest;
  private final StringBuilder svg = new StringBuilder();

  private FlowDrawing(Procedure procedure) {
    blocks = procedure.reversePostorder();
    rows = new int[procedure.blockCount()];
    columns = new int[rows.length];
    rowSizes = new int[blocks.size()];
    BitSet placed = new BitSet();
    for (Block block : blocks) {
      placed.set(block.id());
      columns[block.id()] = rowSizes[rows[block.id()]]++;
      for (Block next : block.successors()) {
        if (!placed.get(next.id())) {
          rows[next.id()] = Math.max(rows[next.id()], rows[block.id()] + 1);
        }
      }
    }
    widest = Ints.max(rowSizes);
  }

  static String of(Procedure procedure) {
    return new FlowDrawing(procedure).draw();
  }

  private String draw() {
    print(
        "<svg width=\"%d\" height=\"%d\">",
        widest * COLUMN + 2 * MARGIN, (Ints.max(rows) + 1) * ROW + HEIGHT);
    blocks.forEach(block -> block.successors().forEach(next -> drawEdge(block, next)));
    for (Block block : blocks) {
      print("<g class=\"%s\" data-name=\"%s\">", block.isCold() ? "cold" : "", block);
      print(
          "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\"/>",
          centre(block) - WIDTH / 2, top(block), WIDTH, HEIGHT);
      print("<text x=\"%d\" y=\"%d\">%s</text></g>", centre(block), top(block) + HEIGHT / 2, block);
    }
    return svg + "</svg>";
  }

  /** An edge that skips rows bows to the left, and one that goes back bows to the right. */
  private void drawEdge(Block from, Block to) {
    int distance = rows[to.id()] - rows[from.id()];
    int bow = distance == 1 ? 0 : distance > 1 ? -COLUMN : COLUMN;
    int startY = top(from) + HEIGHT;
    int lead = distance > 0 ? (ROW - HEIGHT) / 2 : ROW;
    print(
        "<path class=\"%s\" d=\"M%d %d C%d %d %d %d %d %d\"/>",
        distance > 0 ? "edge" : "edge back",
        centre(from),
        startY,
        centre(from) + bow,
        startY + lead,
        centre(to) + bow,
        top(to) - lead,
        centre(to),
        top(to));
  }

  private int centre(Block block) {
    return MARGIN
        + (widest - rowSizes[rows[block.id()]] + 1) * COLUMN / 2
        + columns[block.id()] * COLUMN;
  }

  private int top(Block block) {
    return HEIGHT + rows[block.id()] * ROW;
  }

  private void print(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments));
  }
}
