package jgo.compile.backend.machine;

import org.jspecify.annotations.Nullable;

/** A natural loop. */
public final class Loop {
  public final int id;
  public final MachineBlock header;
  public @Nullable Loop parent;
  public int depth;
  public boolean isInnermost = true;

  /** Whether it makes calls, other than in blocks colder than its header. */
  public boolean hasCall;

  public Loop(int id, MachineBlock header) {
    this.id = id;
    this.header = header;
  }

  public boolean contains(MachineBlock block) {
    Loop loop = block.loop;
    while (loop != null && loop.depth > depth) {
      loop = loop.parent;
    }
    return loop == this;
  }
}
