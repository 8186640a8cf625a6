package jgo.driver.build;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.function.BiFunction;
import jgo.driver.cache.Expiry;
import jgo.driver.load.GoPackage;
import jgo.objfile.tool.ToolException;
import jgo.objfile.tool.ToolExit;
import jgo.objfile.tool.ToolRunner;
import jgo.runtimego.sources.TemporaryFolder;

/** One run of a build graph: finds the actions that are out of date, and does them. */
final class Execution {
  private final BuildContext context;
  private final BuildOptions options;
  private final Reporter reporter;
  private final BiFunction<GoPackage, String, String> explain;
  private final AtomicInteger folderCount = new AtomicInteger();

  /** Takes a function that rewords what the tools said about a package. */
  Execution(BuildContext context, boolean terminal, BiFunction<GoPackage, String, String> explain) {
    this.explain = explain;
    this.context = context;
    this.options = context.options();
    this.reporter =
        new Reporter(context.invocation().err(), context.invocation().directory(), terminal);
  }

  /** Takes actions listed after their prerequisites, and says whether all outputs now exist. */
  boolean run(Collection<Action> actions) throws IOException {
    Expiry expiry = new Expiry(context.cache(), Instant.now());
    List<Action> stale = new ArrayList<>();
    for (Action action : actions) {
      expiry.renew(action.key());
      if (!reuse(action)) {
        stale.add(action);
      }
    }
    if (stale.isEmpty() && !options.keepWork) {
      return true;
    }
    expiry.sweep();
    String usual = System.getProperty("java.io.tmpdir");
    Path temporary = context.invocation().resolve(context.invocation().variable("TMPDIR", usual));
    TemporaryFolder work = TemporaryFolder.in(temporary, "jgo-build");
    try {
      if (options.keepWork || options.printCommands) {
        reporter.print("WORK=" + Script.quote(work.path()) + "\n");
      }
      Scheduler<Action> scheduler = new Scheduler<>(stale, Action::prerequisites, Action::cost);
      return scheduler.run(
          options.parallelism,
          action -> {
            reporter.progress(scheduler.succeeded(), stale.size(), action.target());
            return attempt(action, work.path());
          });
    } finally {
      reporter.finish();
      if (!options.keepWork) {
        work.close();
      }
    }
  }

  /** Says whether an earlier result serves, and if so repeats what its tools printed. */
  private boolean reuse(Action action) throws IOException {
    if (options.rebuildAll || !action.isUpToDate()) {
      return false;
    }
    Path messages = Script.messageFile(context.cache(), action);
    if (Files.exists(messages)) {
      reporter.messages(
          action.target(), new String(Files.readAllBytes(messages), StandardCharsets.UTF_8));
    }
    return true;
  }

  private boolean attempt(Action action, Path work) {
    Lock lock = context.toolchain().outputLocks().get(action.output());
    lock.lock();
    try {
      if (!reuse(action)) {
        perform(action, work.resolve("b" + folderCount.incrementAndGet()));
      }
      return true;
    } catch (ToolExit _) {
      return false;
    } catch (ToolException | UncheckedIOException e) {
      reporter.messages(action.target(), "jgo: " + e.getMessage());
      return false;
    } catch (IOException e) {
      reporter.messages(action.target(), "jgo: " + ToolRunner.describe(e));
      return false;
    } finally {
      lock.unlock();
    }
  }

  private void perform(Action action, Path folder) throws IOException {
    Script script = new Script(context, reporter, action, folder);
    try {
      action.run(script);
    } finally {
      reporter.messages(action.target(), explain.apply(action.target(), script.messages()));
    }
  }
}
