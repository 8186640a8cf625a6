package jgo.compile.ssa;

import org.jspecify.annotations.Nullable;

/**
 * One inlined call. Each is its own object, even where the fields agree.
 *
 * <p>{@code parent} is the inlined call whose body made this call, or null if the function did.
 */
public final class InlineSite {
  public final @Nullable InlineSite parent;
  public final Callee callee;
  public final int position;

  public InlineSite(@Nullable InlineSite parent, Callee callee, int position) {
    this.parent = parent;
    this.callee = callee;
    this.position = position;
  }

  /** Returns the position of the call in the function's own source that led here. */
  public int outermostPosition() {
    return parent == null ? position : parent.outermostPosition();
  }
}
