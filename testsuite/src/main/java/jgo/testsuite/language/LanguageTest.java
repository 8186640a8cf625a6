package jgo.testsuite.language;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jgo.driver.source.BuildTags;
import jgo.driver.source.Port;
import jgo.objfile.tool.Host;
import jgo.objfile.tool.Invocation;
import jgo.objfile.tool.Platform;
import jgo.objfile.tool.ToolFiles;
import jgo.testsuite.ReferenceToolchain;

/** One test of GOROOT/test. Its name is its path in that folder. */
public final class LanguageTest {
  private static final List<String> FOLDERS =
      List.of(
          "",
          "abi",
          "chan",
          "dwarf",
          "fixedbugs",
          "interface",
          "internal/runtime/sys",
          "ken",
          "syntax",
          "typeparam",
          "typeparam/mdempsky");

  /** What the lean runtime promises to run. */
  private static final Set<String> LEAN_PACKAGES =
      Set.of(
          (
"""
bufio bytes context encoding/json errors flag fmt io iter maps math os reflect slices sort
strconv strings sync sync/atomic time unicode unsafe
""")
              .strip()
              .split("\\s"));

  private static final Pattern CONSTRAINT =
      Pattern.compile("^//go:build (.*)|^package ", Pattern.MULTILINE);

  /** Tests whose comments ask for other messages than gc 1.26 itself prints. */
  private static final Set<String> FAILED_BY_GC =
      Set.of(
          "shift1.go",
          "fixedbugs/issue10700.go",
          "fixedbugs/issue18331.go",
          "fixedbugs/issue18419.go",
          "fixedbugs/issue20233.go",
          "fixedbugs/issue20245.go",
          "fixedbugs/issue31053.go");

  private final String name;
  private final Recipe recipe;

  private LanguageTest(String name, Recipe recipe) {
    this.name = name;
    this.recipe = recipe;
  }

  /** Returns the tests that say something about Go on a platform, sorted by name. */
  public static List<LanguageTest> all(Platform platform) throws IOException {
    Invocation defaults =
        new Invocation(List.of(), root(), platform.variables(), System.out, System.err, Host.NONE);
    BuildTags tags = new BuildTags(Port.of(defaults), List.of());
    List<LanguageTest> tests = new ArrayList<>();
    for (String folder : FOLDERS) {
      for (Path file : goFiles(root().resolve(folder))) {
        String name = root().relativize(file).toString();
        String source = read(file);
        if (tags.allows(constraint(source))
            && !startsGoCommand(source)
            && !FAILED_BY_GC.contains(name)) {
          Recipe.of(source)
              .filter(recipe -> !recipe.isAboutGc())
              .ifPresent(recipe -> tests.add(new LanguageTest(name, recipe)));
        }
      }
    }
    tests.sort(Comparator.comparing(LanguageTest::name));
    return tests;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return recipe.action().kind();
  }

  /** Whether the test is in one of {@code count} parts. Other tests have no bearing on that. */
  public boolean isInShard(int index, int count) {
    return Math.floorMod(Hashing.murmur3_32_fixed().hashUnencodedChars(name).asInt(), count)
        == index;
  }

  /** Whether the test runs one file, which imports only what the lean runtime promises. */
  public boolean suitsLeanRuntime() {
    try {
      return recipe.action() == Action.RUN
          && LEAN_PACKAGES.containsAll(GoSource.read(file()).imports());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Recipe recipe() {
    return recipe;
  }

  Path file() {
    return root().resolve(name);
  }

  /** The file beside the test that has this suffix in place of .go. */
  Path companion(String suffix) {
    return file().resolveSibling(MoreFiles.getNameWithoutExtension(file()) + suffix);
  }

  static Path root() {
    return ReferenceToolchain.root().resolve("test");
  }

  static List<Path> goFiles(Path folder) throws IOException {
    return MoreFiles.listFiles(folder).stream()
        .filter(file -> file.toString().endsWith(".go"))
        .sorted()
        .toList();
  }

  /** Reads text that need not be valid UTF-8. */
  static String read(Path file) throws IOException {
    return ToolFiles.readText(file);
  }

  private static String constraint(String source) {
    Matcher first = CONSTRAINT.matcher(source);
    return first.find() && first.group(1) != null ? first.group(1).strip() : "";
  }

  /** Such a test would exercise whichever go is on the PATH. */
  private static boolean startsGoCommand(String source) {
    return source.contains("\"os/exec\"") && source.contains("\"go\"");
  }
}
