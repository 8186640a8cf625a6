package jgo.testsuite.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jgo.compile.check.CheckOptions;
import jgo.compile.check.CheckedPackage;
import jgo.compile.syntax.Problems;
import jgo.testsuite.ReferenceToolchain;
import jgo.testsuite.language.ExpectedErrors;
import org.junit.jupiter.api.Test;

/** Runs the single-file tests of GOROOT/test as far as the parser and checker decide them. */
class CheckLanguageTestsTest {
  /** Errors that the back end or the compiler's main loop reports. */
  private static final Pattern DECIDED_LATER =
      Pattern.compile(
          "ERROR \".*(stack frame too large|write barrier prohibited|not allowed in runtime|too"
              + " many errors)");

  /** Tests that want other words than gc 1.26 itself prints, or names missing from export data. */
  private static final Set<String> EXCLUDED =
      Set.of(
          "runtime.go",
          "shift1.go",
          "fixedbugs/issue18331.go",
          "fixedbugs/issue20233.go",
          "fixedbugs/issue20245.go",
          "typeparam/issue51232.go");

  private final SourceImporter importer = new SourceImporter("std");

  @Test
  void acceptsValidProgramsAndReportsTheExpectedErrors() throws IOException {
    Path root = ReferenceToolchain.root().resolve("test");
    List<Path> files;
    try (Stream<Path> all = Files.walk(root)) {
      files =
          all.filter(path -> path.toString().endsWith(".go") && !path.toString().contains(".dir"))
              .sorted()
              .toList();
    }
    assertTrue(files.size() > 2000);
    List<String> failures = new ArrayList<>();
    for (Path file : files) {
      String name = root.relativize(file).toString();
      if (!EXCLUDED.contains(name)) {
        try {
          run(file).forEach(difference -> failures.add(name + ":" + difference));
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
          failures.add(name + ": " + e + " at " + Stream.of(e.getStackTrace()).limit(4).toList());
        }
      }
    }
    assertEquals("", String.join("\n", failures));
  }

  private List<String> run(Path file) throws IOException {
    List<String> lines =
        List.of(new String(Files.readAllBytes(file), StandardCharsets.UTF_8).split("\n"));
    String header =
        lines.stream()
            .filter(line -> !line.isBlank() && !line.startsWith("//go:build"))
            .findFirst()
            .orElse("");
    List<String> recipe = List.of(header.replaceFirst("^// *", "").split("\\s+"));
    boolean valid =
        Set.of("run", "compile", "build", "runoutput").contains(recipe.getFirst())
            || recipe.contains("-0");
    boolean decidable =
        (valid
                || recipe.getFirst().equals("errorcheck")
                    && !header.contains(" -m")
                    && !header.contains(" -live"))
            && !header.contains(".go")
            && !header.contains("-goexperiment")
            && lines.stream().noneMatch(DECIDED_LATER.asPredicate())
            && !lines.contains("import \"C\"")
            && lines.stream().noneMatch(CheckLanguageTestsTest::isForAnotherPlatform);
    if (!decidable) {
      return List.of();
    }
    Problems problems = new Problems(importer.sources);
    CheckedPackage checked = importer.check(List.of(file), options(recipe), importer, problems);
    if (checked != null) {
      new FinalTypes(checked).verify();
    }
    ExpectedErrors expected = new ExpectedErrors();
    expected.add(file.toString(), valid ? "" : String.join("\n", lines));
    return expected.differences(Joiner.on('\n').join(problems.sorted()));
  }

  private static boolean isForAnotherPlatform(String line) {
    return line.startsWith("//go:build")
        && (line.contains(" goexperiment.")
            || line.matches(".*[ (](cgo|js|wasm|windows|386|arm|ignore)\\b.*")
                && !line.matches(".*\\bamd64\\b.*"));
  }

  private static CheckOptions options(List<String> recipe) {
    int version = CheckOptions.LATEST_VERSION;
    for (String flag : recipe) {
      if (flag.contains("-lang=go1.")) {
        version = Integer.parseInt(flag.replaceFirst(".*-lang=go1\\.(\\d+).*", "$1"));
      }
    }
    boolean runtime = recipe.contains("-+");
    return new CheckOptions(
        "p",
        version,
        SourceImporter.SIZES,
        recipe.contains("-complete"),
        runtime || recipe.contains("-std"),
        runtime);
  }
}
