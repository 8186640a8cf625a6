package jgo.testsuite.growth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jgo.compile.Compiler;
import jgo.testsuite.Outcome;

/**
 * One way for a package to be long.
 *
 * @param template Go in which «...» is repeated, with # for the number of the repetition and @ for
 *     the next; $ is the count
 */
record LongSource(String name, String template) {
  /** What one compilation took, all of it on one thread. */
  record Cost(long nanoseconds, long allocatedBytes) {}

  private static final Pattern REPEATED = Pattern.compile("«(.*?)»");

  private static final String PRELUDE =
      """
      package p
      type node struct { next *node; n int }
      func g(a, b int) int
      func e(int) (int, error)
      func q(int) *int
      func k(*int)
      //go:noescape
      func h(*[4]*int)
      func c(func() int)
      func v(...int)
      """;

  static List<LongSource> all() throws IOException {
    return Resources.readLines(Resources.getResource(LongSource.class, "long-sources.txt"), UTF_8)
        .stream()
        .map(line -> line.split(": ", 2))
        .map(parts -> new LongSource(parts[0], parts[1]))
        .toList();
  }

  /** Compiles so many repetitions in a folder. */
  Cost compile(int count, List<String> flags, Path folder) throws IOException {
    String[] arguments =
        Stream.concat(flags.stream(), Stream.of("-c=1", "p.go")).toArray(String[]::new);
    Files.writeString(folder.resolve("p.go"), text(count));
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long time = threads.getCurrentThreadCpuTime();
    long bytes = threads.getCurrentThreadAllocatedBytes();
    Outcome.ofTool(new Compiler(), folder, arguments).succeeded();
    return new Cost(
        threads.getCurrentThreadCpuTime() - time, threads.getCurrentThreadAllocatedBytes() - bytes);
  }

  private String text(int count) {
    return PRELUDE
        + REPEATED
            .matcher(template.replace("$", "" + count))
            .replaceAll(part -> Matcher.quoteReplacement(repeat(part.group(1), count)));
  }

  private static String repeat(String part, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> part.replace("#", "" + i).replace("@", "" + (i + 1)).replace("; ", "\n"))
        .collect(Collectors.joining());
  }

  @Override
  public String toString() {
    return name;
  }
}
