package jgo.compile.types;

import org.jspecify.annotations.Nullable;

/** Work that runs once, when its result is first needed. */
public final class Deferred {
  private final Object lock;
  private @Nullable Runnable work;
  private volatile boolean done;

  /** All deferred work of one compilation's importer must share one {@code lock}. */
  public Deferred(Object lock, Runnable work) {
    this.lock = lock;
    this.work = work;
  }

  /** Runs the work or waits for it. A call from within the work itself returns at once. */
  public void force() {
    if (done) {
      return;
    }
    synchronized (lock) {
      Runnable pending = work;
      if (pending != null) {
        work = null;
        pending.run();
        done = true;
      }
    }
  }
}
