package jgo.testsuite.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jgo.arch.Target;
import jgo.driver.cache.Cache;
import jgo.objfile.tool.Platform;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Emulator;
import jgo.testsuite.ReferenceToolchain;
import jgo.testsuite.ReferenceTools;

/** Compares random programs under gc, jgo and {@code jgo -N -l} on one platform. */
final class Comparison {
  private static final String CHECK = "-d=ssa/check/on";
  private static final URL LIBRARY = Resources.getResource(Comparison.class, "lib.go");
  private static final Path ANSWERS = Path.of("target/random-answers").toAbsolutePath();

  /** A program that a contender runs differently from gc. */
  record Difference(long seed, Contender contender, String expected, String actual) {
    @Override
    public String toString() {
      return "seed %d, %s:\n  gc:  %s\n  jgo: %s"
          .formatted(seed, contender, brief(expected), brief(actual));
    }

    private static String brief(String output) {
      return String.join("\n", output.lines().limit(12).toList());
    }
  }

  private final int wordSize;
  private final Contender reference;
  private final Contender optimizing;
  private final Contender plain;

  /** Builds the library in a folder, which then is a module. */
  Comparison(EmbeddedJgo jgo, Emulator emulator, Path folder) throws IOException {
    writeModule(folder);
    Platform platform = emulator.platform();
    wordSize = Target.of(platform).wordSize();
    Path theirs = Files.createDirectories(folder.resolve("gc"));
    String format = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}";
    Files.writeString(
        theirs.resolve("importcfg"),
        ReferenceToolchain.tryGo(
                folder,
                platform.variables(),
                "list",
                "-trimpath",
                "-export",
                "-deps",
                "-f",
                format,
                "./lib")
            .succeeded()
            .out());
    reference =
        new Contender(
            "gc",
            new EmbeddedJgo(ReferenceTools.all()).targeting(platform),
            List.of("-dwarf=false"),
            emulator,
            theirs);

    EmbeddedJgo tools = jgo.targeting(platform);
    Path ours = Files.createDirectories(folder.resolve("jgo"));
    Files.writeString(
        ours.resolve("importcfg"), tools.run(folder, "importcfg", "./lib").succeeded().out());
    optimizing = new Contender("jgo", tools, List.of(CHECK), emulator, ours);
    plain = new Contender("jgo -N -l", tools, List.of("-N", "-l"), emulator, ours);
  }

  static void writeModule(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("lib"));
    Files.writeString(folder.resolve("go.mod"), "module random\n\ngo 1.26\n");
    Files.write(folder.resolve("lib/lib.go"), Resources.toByteArray(LIBRARY));
  }

  /** Programs for one executable, and what each prints under gc. */
  record Batch(List<Long> seeds, List<String> programs, List<String> expected) {
    List<Difference> differences(Contender contender) throws IOException {
      List<String> actual = contender.outputs(programs);
      return IntStream.range(0, programs.size())
          .filter(i -> !isChecksums(expected.get(i)) || !expected.get(i).equals(actual.get(i)))
          .mapToObj(i -> new Difference(seeds.get(i), contender, expected.get(i), actual.get(i)))
          .toList();
    }
  }

  Batch batch(List<Long> seeds) throws IOException {
    List<String> programs =
        seeds.stream().map(seed -> RandomProgram.generate(seed).text(Map.of())).toList();
    return new Batch(seeds, programs, expected(programs));
  }

  /** gc takes much of the time and always gives the same answers, so they are kept. */
  private List<String> expected(List<String> programs) throws IOException {
    String question = reference + Resources.toString(LIBRARY, UTF_8) + programs;
    Path file = ANSWERS.resolve(Hashing.sha256().hashString(question, UTF_8).toString());
    if (Files.exists(file)) {
      return Files.readAllLines(file);
    }
    List<String> outputs = reference.outputs(programs);
    if (outputs.stream().allMatch(Comparison::isChecksums)) {
      Cache.publish(String.join("\n", outputs).getBytes(UTF_8), file);
    }
    return outputs;
  }

  /** gc has faults too. Programs print the same on all platforms with one size of word. */
  boolean isSecondedBy(Comparison other, List<Long> seeds, Difference difference)
      throws IOException {
    return wordSize == other.wordSize
        && isChecksums(difference.actual())
        && difference
            .actual()
            .equals(other.batch(seeds).expected().get(seeds.indexOf(difference.seed())));
  }

  List<Difference> differences(Batch batch) throws IOException {
    return ImmutableList.copyOf(
        Iterables.concat(batch.differences(optimizing), batch.differences(plain)));
  }

  /**
   * Returns a contender that has the library from jgo, and compiles the programs with other tools.
   */
  Contender using(String name, EmbeddedJgo tools) {
    return optimizing.using(name, tools);
  }

  /** Returns the source of a small program that differs too. */
  String shrink(Difference difference) throws IOException {
    Code program = RandomProgram.generate(difference.seed());
    return RandomProgram.source(
        List.of(
            new Shrinker(program, programs -> differ(difference.contender(), programs)).shrink()));
  }

  private List<Boolean> differ(Contender contender, List<String> programs) throws IOException {
    List<String> expected = reference.outputs(programs);
    List<String> actual = contender.outputs(programs);
    return IntStream.range(0, programs.size())
        .mapToObj(i -> isChecksums(expected.get(i)) && !expected.get(i).equals(actual.get(i)))
        .toList();
  }

  private static boolean isChecksums(String output) {
    return output.startsWith(" ");
  }
}
