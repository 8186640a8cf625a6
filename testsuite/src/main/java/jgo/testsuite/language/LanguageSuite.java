package jgo.testsuite.language;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import jgo.driver.build.Toolchain;
import jgo.runtimego.sources.TemporaryFolder;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;

/** Runs language tests, which share one standard library. */
public final class LanguageSuite {
  private static final int THREADS = 2;

  private final EmbeddedJgo jgo;
  private final Emulator emulator;
  private final StandardLibrary library;
  private final List<String> compilerFlags;

  /** Prepares to test a jgo, with more flags for the compiler of the tests themselves. */
  public LanguageSuite(EmbeddedJgo jgo, Emulator emulator, List<String> compilerFlags) {
    this(jgo, emulator, compilerFlags, "standard");
  }

  /** Prepares to test with the runtime that has a name. */
  public LanguageSuite(
      EmbeddedJgo jgo, Emulator emulator, List<String> compilerFlags, String runtime) {
    this.jgo = jgo.targeting(emulator.platform());
    this.emulator = emulator;
    this.library = new StandardLibrary(this.jgo, runtime);
    this.compilerFlags = new ArrayList<>(compilerFlags);
    if (runtime.equals("lean")) {
      this.compilerFlags.add("-wb=false"); // as the driver does
    }
  }

  /** Runs the tests, tells the listener of each as it ends, and returns the verdicts in order. */
  public List<Verdict> run(List<LanguageTest> tests, Consumer<Verdict> listener) {
    try (ExecutorService threads = Executors.newFixedThreadPool(THREADS, Toolchain::newThread)) {
      List<CompletableFuture<Verdict>> verdicts = new ArrayList<>();
      for (LanguageTest test : tests) {
        verdicts.add(
            CompletableFuture.supplyAsync(
                () -> {
                  Verdict verdict = run(test);
                  listener.accept(verdict);
                  return verdict;
                },
                threads));
      }
      return verdicts.stream().map(CompletableFuture::join).toList();
    }
  }

  private Verdict run(LanguageTest test) {
    Stopwatch clock = Stopwatch.createStarted();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    String failure = null;
    try (TemporaryFolder folder = TemporaryFolder.in(temporary, "jgo-language-")) {
      new Trial(test, new Workbench(jgo, emulator, library, compilerFlags, folder.path())).run();
    } catch (Failure e) {
      failure = e.getMessage();
    } catch (IOException | RuntimeException e) {
      failure = Throwables.getStackTraceAsString(e);
    }
    return new Verdict(test, failure, clock.elapsed());
  }
}
