package jgo.compile.syntax;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value for each node id. A file's ids are consecutive, so the table is a few dense pages. */
public final class NodeTable<T> {
  private static final int PAGE_BITS = 9;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  private Object[][] pages = new Object[64][];

  @SuppressWarnings("unchecked") // Only put stores values, and they are all Ts.
  public @Nullable T get(int id) {
    int page = id >>> PAGE_BITS;
    return page < pages.length && pages[page] != null ? (T) pages[page][id % PAGE_SIZE] : null;
  }

  public void put(int id, T value) {
    int page = id >>> PAGE_BITS;
    if (page >= pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
    }
    if (pages[page] == null) {
      pages[page] = new Object[PAGE_SIZE];
    }
    pages[page][id % PAGE_SIZE] = value;
  }
}
