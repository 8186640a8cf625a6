package jgo.link.write;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import jgo.link.layout.Section;
import jgo.objfile.goobj.ByteSink;

/** The words that Windows adjusts when it loads a program elsewhere, listed page by page. */
final class BaseRelocations implements Loader {
  private static final int PAGE = 0x1000;
  private static final int ADJUST_32_BITS = 0x3000;
  private static final int ADJUST_64_BITS = 0xa000;

  private final long base;
  private final int kind;
  private final IntArrayList places = new IntArrayList();

  BaseRelocations(long base, int wordSize) {
    this.base = base;
    this.kind = wordSize == Long.BYTES ? ADJUST_64_BITS : ADJUST_32_BITS;
  }

  @Override
  public boolean adjusts(Section section) {
    return true;
  }

  @Override
  public void rebase(long place, long value) {
    places.add((int) (place - base));
  }

  ByteSink encode() {
    places.sort(null);
    ByteSink out = new ByteSink();
    int next = 0;
    while (next < places.size()) {
      int page = places.getInt(next) & -PAGE;
      int start = out.size();
      out.putInt(page).putInt(0);
      for (; next < places.size() && places.getInt(next) - page < PAGE; next++) {
        out.putShort(kind | places.getInt(next) - page);
      }
      out.setInt(start + Integer.BYTES, out.align(Integer.BYTES).size() - start);
    }
    return out;
  }
}
