package jgo.driver.build;

import com.google.common.util.concurrent.Striped;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.stream.Stream;
import jgo.driver.cache.Checksums;
import jgo.driver.cache.FileMemory;
import jgo.driver.source.FolderIndexes;
import jgo.driver.tools.Toolbox;
import jgo.objfile.tool.Host;

/**
 * What the builds in one JVM share.
 *
 * @param outputLocks held while a file is being made, so that other builds wait for it and do not
 *     make it again
 */
public record Toolchain(
    Toolbox toolbox,
    Striped<Lock> outputLocks,
    Checksums checksums,
    FileMemory files,
    FolderIndexes indexes) {
  private static final int STRIPES = 1 << 20;

  /** Compilers recurse as deeply as programs nest. Only the part in use takes memory. */
  private static final long STACK_BYTES = 512L << 20;

  public Toolchain(Toolbox toolbox) {
    this(
        toolbox,
        Striped.lazyWeakLock(STRIPES),
        new Checksums(),
        new FileMemory(),
        new FolderIndexes(toolbox.buildHash()));
  }

  /** Returns the host of the tools that a build runs, which name all their inputs themselves. */
  Host host(boolean terminal) {
    return new Host() {
      @Override
      public String buildHash() {
        return toolbox.buildHash();
      }

      @Override
      public boolean isTerminal() {
        return terminal;
      }

      @Override
      public <T> T readShared(Path file, Class<T> kind, Function<byte[], T> opener)
          throws IOException {
        return files.read(file, kind, opener);
      }
    };
  }

  /** Returns a thread on which a tool can run. */
  public static Thread newThread(Runnable work) {
    return Thread.ofPlatform().name("jgo").daemon().stackSize(STACK_BYTES).unstarted(work);
  }

  /** Runs some work on each of several threads until all have ended. An interrupt is passed on. */
  public static void runOnThreads(int count, Runnable work) {
    List<Thread> threads = Stream.generate(() -> newThread(work)).limit(count).toList();
    threads.forEach(Thread::start);
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException _) {
      threads.forEach(Thread::interrupt);
      threads.forEach(Uninterruptibles::joinUninterruptibly);
      Thread.currentThread().interrupt();
    }
  }
}
