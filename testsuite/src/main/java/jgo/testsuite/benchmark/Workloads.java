package jgo.testsuite.benchmark;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Times the code that the two compilers make of this package's Go workloads. */
final class Workloads {
  static final List<String> FILES = List.of("main.go", "containers.go", "library.go", "numeric.go");
  private static final int ROUNDS = 4;

  /** What one run printed. */
  record Run(long nanoseconds, String result) {
    static Run parse(String output) {
      List<String> words = Splitter.on(' ').splitToList(output.strip());
      return new Run(Long.parseLong(words.getFirst()), words.getLast());
    }
  }

  /** The shortest times of two programs, in nanoseconds. */
  record Times(long first, long second) {
    double ratio() {
      return (double) first / second;
    }
  }

  private Workloads() {}

  /** Returns the geometric mean of the ratios of the shortest times. */
  static double measure(Rivals rivals) throws IOException {
    rivals.unpack(FILES.toArray(String[]::new));
    rivals.jgo("build", "-o", "ours", ".");
    rivals.go("build", "-o", "theirs", ".");
    List<String> names = rivals.run("theirs").lines().toList();
    double logarithms = 0;
    for (String name : names) {
      double ratio = compare(rivals, name, "ours", "theirs").ratio();
      rivals.log().printf(Locale.ROOT, "  %.2f %s%n", ratio, name);
      logarithms += Math.log(ratio);
    }
    return Math.exp(logarithms / names.size());
  }

  /** Runs a workload in two programs by turns. */
  static Times compare(Rivals rivals, String name, String first, String second) {
    long ourBest = Long.MAX_VALUE;
    long theirBest = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      Run ours = Run.parse(rivals.run(first, name));
      Run theirs = Run.parse(rivals.run(second, name));
      if (!ours.result.equals(theirs.result)) {
        throw new AssertionError(
            name + " gives " + ours.result + ", but in " + second + " " + theirs.result);
      }
      ourBest = Math.min(ourBest, ours.nanoseconds);
      theirBest = Math.min(theirBest, theirs.nanoseconds);
    }
    return new Times(ourBest, theirBest);
  }
}
