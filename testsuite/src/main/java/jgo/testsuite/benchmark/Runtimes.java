package jgo.testsuite.benchmark;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jgo.runtimego.sources.TemporaryFolder;

/** Prints sizes and times with the lean runtime beside those with the standard one. */
public final class Runtimes {
  private static final List<String> NAMES = List.of("lean", "standard");
  private static final Map<String, String> GREETINGS =
      Map.of(
          "println", "package main\nfunc main() { println(\"hello\") }\n",
          "fmt", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"hello\") }\n");

  private Runtimes() {}

  /** Takes no arguments, and must start in the project's root. */
  public static void main(String[] arguments) throws IOException {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (TemporaryFolder folder = TemporaryFolder.in(temporary, "jgo-benchmark-")) {
      Path launcher = Path.of("bin/jgo").toAbsolutePath();
      Rivals rivals = new Rivals(launcher, folder.path(), new PrintWriter(System.out, true));
      for (String greeting : List.of("println", "fmt")) {
        printSizes(rivals, greeting);
      }
      printTimes(rivals);
    }
  }

  private static void printSizes(Rivals rivals, String greeting) throws IOException {
    rivals.write("greeting.go", GREETINGS.get(greeting));
    for (String runtime : NAMES) {
      String name = runtime + "-" + greeting;
      rivals.jgo("build", "-runtime=" + runtime, "-ldflags=-s", "-o", name, "greeting.go");
      rivals.log().println(name + ": " + Files.size(rivals.folder().resolve(name)) + " bytes");
    }
    Files.delete(rivals.folder().resolve("greeting.go"));
  }

  private static void printTimes(Rivals rivals) throws IOException {
    rivals.unpack(Workloads.FILES.toArray(String[]::new));
    rivals.unpack("runtimes.go");
    NAMES.forEach(runtime -> rivals.jgo("build", "-runtime=" + runtime, "-o", runtime, "."));
    for (String name : rivals.run("lean").lines().toList()) {
      Workloads.Times times = Workloads.compare(rivals, name, "lean", "standard");
      rivals
          .log()
          .printf(
              Locale.ROOT,
              "%.2f %s: lean %.3f ms, standard %.3f ms%n",
              times.ratio(),
              name,
              times.first() / 1e6,
              times.second() / 1e6);
    }
  }
}
