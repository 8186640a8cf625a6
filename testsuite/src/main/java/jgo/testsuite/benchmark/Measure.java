package jgo.testsuite.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import jgo.testsuite.ReferenceToolchain;

/** What can be measured. Each gives jgo's figure divided by gc's, so less is better. */
enum Measure {
  CODE,
  STD,
  COLD,
  DROPIN,
  EDIT,
  LINK,
  SIZE;

  private static final int LONG_ROUNDS = 3;
  private static final int SHORT_ROUNDS = 9;

  /** A large program that every GOROOT has. */
  private static final String PROGRAM = "cmd/go";

  double take(Rivals rivals) throws IOException {
    return switch (this) {
      case CODE -> Workloads.measure(rivals);
      case STD -> raceStd(rivals, () -> rivals.jgo("build", "-a", "std"));
      case COLD ->
          raceStd(rivals, () -> rivals.jgo(Map.of("JGO_SERVER", "off"), "build", "-a", "std"));
      case DROPIN -> raceStd(rivals, () -> rivals.go("build", toolexec(rivals), "-a", "std"));
      case EDIT -> edit(rivals);
      case LINK -> link(rivals);
      case SIZE -> size(rivals);
    };
  }

  private static double raceStd(Rivals rivals, Runnable ours) {
    return rivals.race(LONG_ROUNDS, ours, () -> rivals.go("build", "-a", "std"));
  }

  private static double edit(Rivals rivals) throws IOException {
    rivals.unpack("server.go");
    Consumer<Consumer<String[]>> rebuild =
        tool -> {
          rivals.write(
              "edit.go",
              "package main\n\nvar edited = \""
                  + UUID.randomUUID()
                  + "\"\n\nfunc init() { println(edited) }\n");
          tool.accept(new String[] {"build", "-o", "server", "."});
        };
    return rivals.race(
        SHORT_ROUNDS, () -> rebuild.accept(rivals::jgo), () -> rebuild.accept(rivals::go));
  }

  /** Both link the same objects, which are gc's. */
  private static double link(Rivals rivals) {
    String format = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}";
    rivals.write("importcfg", rivals.go("list", "-export", "-deps", "-f", format, PROGRAM));
    String main = rivals.go("list", "-export", "-f", "{{.Export}}", PROGRAM).strip();
    String linker = ReferenceToolchain.tool("link").toString();
    return rivals.race(
        SHORT_ROUNDS,
        () -> rivals.jgo("tool", "link", "-o", "ours", "-importcfg", "importcfg", main),
        () -> rivals.run(linker, "-o", "theirs", "-importcfg", "importcfg", main));
  }

  private static double size(Rivals rivals) throws IOException {
    rivals.go("build", toolexec(rivals), "-trimpath", "-ldflags=-s -w", "-o", "ours", PROGRAM);
    rivals.go("build", "-trimpath", "-ldflags=-s -w", "-o", "theirs", PROGRAM);
    long ours = Files.size(rivals.folder().resolve("ours"));
    long theirs = Files.size(rivals.folder().resolve("theirs"));
    rivals.log().printf(Locale.ROOT, "  jgo %d bytes, gc %d bytes%n", ours, theirs);
    return (double) ours / theirs;
  }

  private static String toolexec(Rivals rivals) {
    return "-toolexec='" + rivals.launcher() + "' toolexec";
  }
}
