package jgo.testsuite.language;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jgo.objfile.tool.GoRelease;
import jgo.testsuite.Outcome;

/** Carries out one test's recipe, and throws {@link Failure} if it goes wrong. */
final class Trial {
  private static final String COMPILER_FLAGS = "-gcflags=";

  /** What stands before the name of a package that a test imports as "./name". */
  private static final String LOCAL_PREFIX = "test";

  private final LanguageTest test;
  private final Recipe recipe;
  private final Workbench bench;

  Trial(LanguageTest test, Workbench bench) {
    this.test = test;
    this.recipe = test.recipe();
    this.bench = bench;
  }

  void run() throws IOException {
    switch (recipe.action()) {
      case COMPILE ->
          Workbench.require(
              bench.compile("p", List.of(GoSource.read(test.file())), recipe.flags()));
      case COMPILEDIR -> compileFolder();
      case BUILD -> build(List.of(test.file()));
      case BUILDDIR -> buildModule(GoRelease.VERSION.substring("go".length()));
      case ERRORCHECK -> checkErrors(test.file());
      case ERRORCHECKDIR -> checkFolderErrors(0);
      case ERRORCHECKANDRUNDIR -> {
        checkFolderErrors(1);
        checkOutput(bench.link(recipe.linkerFlags()));
      }
      case ERRORCHECKOUTPUT -> checkErrors(generate());
      case RUN, BUILDRUN -> checkOutput(build(programFiles()));
      case RUNOUTPUT -> checkOutput(build(List.of(generate())));
      case RUNDIR -> {
        compileFolder();
        checkOutput(bench.link(recipe.linkerFlags()));
      }
      case RUNINDIR ->
          checkOutput(buildModule(recipe.settings().getOrDefault("-gomodversion", "1.14")));
      case BUILDRUNDIR -> checkOutput(buildModule(GoRelease.VERSION.substring("go".length())));
    }
  }

  private List<Path> programFiles() {
    List<Path> files = new ArrayList<>(List.of(test.file()));
    recipe.arguments().stream()
        .takeWhile(word -> word.endsWith(".go"))
        .forEach(name -> files.add(LanguageTest.root().resolve(name).normalize()));
    return files;
  }

  /** Does what {@code go build} would with the files. There is no program unless they are main. */
  private Path build(List<Path> files) throws IOException {
    List<String> flags = new ArrayList<>();
    for (String flag : recipe.flags()) {
      if (!flag.startsWith(COMPILER_FLAGS + "-")) {
        List<String> arguments = new ArrayList<>(recipe.flags());
        files.forEach(file -> arguments.add(file.toString()));
        return bench.build(bench.folder(), arguments);
      }
      flags.addAll(Splitter.on(' ').splitToList(flag.substring(COMPILER_FLAGS.length())));
    }
    List<GoSource> sources = GoSource.readAll(files);
    boolean main = sources.getFirst().isMain();
    Workbench.require(bench.compile(main ? "main" : "command-line-arguments", sources, flags));
    return main ? bench.link(recipe.linkerFlags()) : bench.folder();
  }

  /** Runs the test for the Go file that it prints. */
  private Path generate() throws IOException {
    return Files.move(execute(build(programFiles())), bench.folder().resolve("tmp__.go"));
  }

  /** Builds a copy of the test's folder, since a module needs a go.mod. */
  private Path buildModule(String goVersion) throws IOException {
    Path original = test.companion(".dir");
    Path copy = bench.folder().resolve(original.getFileName());
    for (Path each : MoreFiles.fileTraverser().depthFirstPreOrder(original)) {
      Files.copy(each, copy.resolve(original.relativize(each)));
    }
    Files.writeString(
        copy.resolve("go.mod"), "module " + copy.getFileName() + "\ngo " + goVersion + "\n");
    return bench.build(copy, recipe.flags());
  }

  private void compileFolder() throws IOException {
    for (List<GoSource> sources : packages()) {
      Workbench.require(compileLocal(sources));
    }
  }

  /** Only one package fails, followed by so many that do not. */
  private void checkFolderErrors(int packagesAfter) throws IOException {
    List<List<GoSource>> packages = packages();
    for (int i = 0; i < packages.size(); i++) {
      boolean fails = recipe.expectsFailure() && i == packages.size() - 1 - packagesAfter;
      compareErrors(compileLocal(packages.get(i)), fails, packages.get(i));
    }
  }

  /** The packages in the test's folder; each imports only earlier ones. */
  private List<List<GoSource>> packages() throws IOException {
    Map<String, List<GoSource>> packages = new LinkedHashMap<>();
    for (GoSource source : GoSource.readAll(LanguageTest.goFiles(test.companion(".dir")))) {
      String key = recipe.hasPackageForEachFile() ? source.file().toString() : source.packageName();
      packages.computeIfAbsent(key, _ -> new ArrayList<>()).add(source);
    }
    return List.copyOf(packages.values());
  }

  private Outcome compileLocal(List<GoSource> sources) throws IOException {
    GoSource first = sources.getFirst();
    String path =
        first.isMain()
            ? "main"
            : LOCAL_PREFIX + "/" + MoreFiles.getNameWithoutExtension(first.file());
    return bench.compile(path, sources, withFlags("-D=" + LOCAL_PREFIX));
  }

  private void checkErrors(Path file) throws IOException {
    List<GoSource> sources = List.of(GoSource.read(file));
    compareErrors(bench.compile("p", sources, withFlags("-C")), recipe.expectsFailure(), sources);
  }

  private List<String> withFlags(String first) {
    return Lists.asList(first, recipe.flags().toArray(String[]::new));
  }

  private static void compareErrors(Outcome outcome, boolean fails, List<GoSource> sources)
      throws IOException {
    if (!fails || outcome.err().contains("internal")) {
      Workbench.require(outcome);
    }
    ExpectedErrors expected = new ExpectedErrors();
    for (GoSource source : sources) {
      expected.add(source.file().toString(), LanguageTest.read(source.file()));
    }
    List<String> differences = expected.differences(outcome.output());
    if (!differences.isEmpty()) {
      throw new Failure(String.join("\n", differences));
    } else if (fails && outcome.exitCode() == 0) {
      throw new Failure("the compiler did not fail");
    }
  }

  private Path execute(Path program) throws IOException {
    List<String> arguments =
        recipe.arguments().stream().dropWhile(word -> word.endsWith(".go")).toList();
    return bench.execute(program, arguments, recipe.settings().getOrDefault("-godebug", ""));
  }

  private void checkOutput(Path program) throws IOException {
    String actual = LanguageTest.read(execute(program));
    Path file = test.companion(".out");
    String expected = Files.exists(file) ? LanguageTest.read(file) : "";
    if (!actual.equals(expected)) {
      int start = actual.lastIndexOf('\n', Strings.commonPrefix(actual, expected).length() - 1) + 1;
      throw new Failure(
          "printed \"%s\", want \"%s\"\n%s"
              .formatted(lineAt(actual, start), lineAt(expected, start), actual));
    }
  }

  private static String lineAt(String text, int start) {
    return text.substring(start).lines().findFirst().orElse("");
  }
}
