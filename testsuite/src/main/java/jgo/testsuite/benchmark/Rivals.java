package jgo.testsuite.benchmark;

import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;

/** Runs the two toolchains in a scratch folder, and times them in turn. */
record Rivals(Path launcher, Path folder, PrintWriter log) {
  private static final Duration LIMIT = Duration.ofMinutes(30);

  /** Runs jgo, with some variables added, and returns its standard output. */
  String jgo(Map<String, String> variables, String... arguments) {
    Map<String, String> environment = new HashMap<>(ReferenceToolchain.environment());
    environment.putAll(variables);
    return Outcome.ofProcess(
            folder, environment, LIMIT, Lists.asList(launcher.toString(), arguments))
        .succeeded()
        .out();
  }

  String jgo(String... arguments) {
    return jgo(Map.of(), arguments);
  }

  String go(String... arguments) {
    return ReferenceToolchain.go(folder, arguments);
  }

  /** Runs a program in the folder, or one with an absolute path. */
  String run(String program, String... arguments) {
    return Outcome.ofProcess(
            folder, Map.of(), LIMIT, Lists.asList(folder.resolve(program).toString(), arguments))
        .succeeded()
        .out();
  }

  /** Writes a file in the folder. */
  void write(String name, String text) {
    try {
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes the folder a module with some of this package's Go files. */
  void unpack(String... names) throws IOException {
    write("go.mod", "module benchmark\n\ngo 1.26\n");
    for (String name : names) {
      write(
          name,
          Resources.toString(Resources.getResource(Rivals.class, name), StandardCharsets.UTF_8));
    }
  }

  /**
   * Returns the median ratio of the times of two jobs, after one run of each that does not count.
   */
  double race(int rounds, Runnable ours, Runnable theirs) {
    ours.run();
    theirs.run();
    double[] ratios = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      double first = seconds(ours);
      double second = seconds(theirs);
      log.printf(Locale.ROOT, "  jgo %.3f s, gc %.3f s%n", first, second);
      ratios[round] = first / second;
    }
    return Quantiles.median().compute(ratios);
  }

  private static double seconds(Runnable job) {
    long start = System.nanoTime();
    job.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
