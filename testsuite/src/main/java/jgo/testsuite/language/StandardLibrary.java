package jgo.testsuite.language;

import com.google.common.base.Suppliers;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;

/** Builds each standard package when a test first needs it, and remembers how that went. */
final class StandardLibrary {
  private static final Pattern PATH = Pattern.compile("\\w+(/\\w+)*");

  private final EmbeddedJgo jgo;
  private final String runtime;
  private final Map<String, Supplier<Outcome>> builds = new ConcurrentHashMap<>();

  StandardLibrary(EmbeddedJgo jgo, String runtime) {
    this.jgo = jgo;
    this.runtime = runtime;
  }

  /** Returns the flag with which the driver chooses this library's runtime. */
  String runtimeFlag() {
    return "-runtime=" + runtime;
  }

  /** Returns importcfg lines for a package and all that it needs; none if it is not standard. */
  List<String> configuration(String path) {
    if (path.equals("unsafe")
        || !PATH.matcher(path).matches()
        || !Files.isDirectory(ReferenceToolchain.root().resolve("src").resolve(path))) {
      return List.of();
    }
    Outcome outcome =
        builds
            .computeIfAbsent(
                path,
                _ ->
                    Suppliers.memoize(
                        () -> jgo.run(LanguageTest.root(), "importcfg", runtimeFlag(), path)))
            .get();
    if (outcome.exitCode() != 0) {
      throw new Failure("std: " + outcome.err().replaceFirst("\\A# (.*)\n", "$1: "));
    }
    return outcome.out().lines().toList();
  }
}
