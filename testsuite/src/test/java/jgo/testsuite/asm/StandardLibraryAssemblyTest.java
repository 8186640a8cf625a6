package jgo.testsuite.asm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jgo.objfile.tool.Platform;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every assembly file of the standard library gives the same object as with gc. */
class StandardLibraryAssemblyTest {
  private static final String LIST_FORMAT =
      "{{if .SFiles}}{{.ImportPath}};{{.Dir}};{{join .SFiles \" \"}};{{join .GoFiles \""
          + " \"}}{{end}}";

  /** What the go command defines by default, where the sources ask. */
  private static final Map<String, List<String>> LEVEL_MACROS =
      Map.of("arm", List.of("GOARM_5", "GOARM_6", "GOARM_7"), "386", List.of("GO386_sse2"));

  /** The frames of 16 MiB to 1 GiB. On arm64 we build their offsets in R27, where gc has pools. */
  private static final Pattern HUGE_FRAMES = Pattern.compile("^runtime\\.call\\d{8,}<");

  @TempDir Path scratch;

  record GoPackage(
      Platform platform, String path, Path folder, List<String> assembly, List<String> sources) {
    @Override
    public String toString() {
      return platform + " " + path;
    }
  }

  static Stream<GoPackage> nativePackages() {
    return packages(Platform.LINUX_AMD64);
  }

  /** Each needs the runtime compiled by gc, for its go_asm.h. */
  static Stream<GoPackage> foreignPackages() {
    return Stream.of(
            "linux/386",
            "linux/arm",
            "linux/arm64",
            "windows/386",
            "windows/amd64",
            "windows/arm64",
            "darwin/amd64",
            "darwin/arm64")
        .map(Platform::parse)
        .flatMap(StandardLibraryAssemblyTest::packages);
  }

  private static String go(Platform platform, Path folder, String... arguments) {
    return ReferenceToolchain.tryGo(folder, platform.variables(), arguments).succeeded().out();
  }

  private static Stream<GoPackage> packages(Platform platform) {
    return go(platform, ReferenceToolchain.root(), "list", "-f", LIST_FORMAT, "std")
        .lines()
        .map(line -> line.split(";", -1))
        .map(
            parts ->
                new GoPackage(
                    platform,
                    parts[0],
                    Path.of(parts[1]),
                    List.of(parts[2].split(" ")),
                    List.of(parts[3].split(" "))));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("foreignPackages")
  void matchesGcOnOtherPlatforms(GoPackage goPackage) throws IOException {
    matchesGc(goPackage);
  }

  @ParameterizedTest
  @MethodSource("nativePackages")
  void matchesGc(GoPackage goPackage) throws IOException {
    Files.writeString(scratch.resolve("go_asm.h"), "");
    both(goPackage, List.of("-gensymabis"), goPackage.assembly()).assertSameText();
    writeHeader(goPackage);
    for (String file : goPackage.assembly()) {
      Predicate<String> compared =
          goPackage.platform().architecture().equals("arm64")
              ? HUGE_FRAMES.asPredicate().negate()
              : _ -> true;
      both(goPackage, List.of(), List.of(file)).assertSameObject(compared);
      if (Set.of("386", "arm").contains(goPackage.platform().architecture())) {
        continue; // -shared is refused there.
      }
      both(
              goPackage,
              List.of("-shared", "-D", "GOAMD64_v4", "-trimpath", goPackage.folder() + "=>x"),
              List.of(file))
          .assertSameObject(compared);
    }
  }

  private BothAssemblers both(GoPackage goPackage, List<String> flags, List<String> files) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-p",
                goPackage.path(),
                "-D",
                "GOOS_" + goPackage.platform().os(),
                "-D",
                "GOARCH_" + goPackage.platform().architecture()));
    LEVEL_MACROS
        .getOrDefault(goPackage.platform().architecture(), List.of())
        .forEach(macro -> arguments.addAll(List.of("-D", macro)));
    arguments.addAll(flags);
    arguments.addAll(files);
    return new BothAssemblers(goPackage.platform(), goPackage.folder(), scratch, arguments);
  }

  /**
   * Has gc's compiler write go_asm.h, from the symbol ABIs just written, if the package includes
   * it.
   */
  private void writeHeader(GoPackage goPackage) throws IOException {
    boolean needed = false;
    for (String file : goPackage.assembly()) {
      needed |= Files.readString(goPackage.folder().resolve(file)).contains("go_asm.h");
    }
    if (needed) {
      Path imports = scratch.resolve("importcfg");
      Files.writeString(
          imports,
          go(
              goPackage.platform(),
              scratch,
              "list",
              "-export",
              "-deps",
              "-f",
              "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}",
              goPackage.path()));
      List<String> command =
          new ArrayList<>(
              List.of(
                  ReferenceToolchain.tool("compile").toString(),
                  "-std",
                  "-p",
                  goPackage.path(),
                  "-symabis",
                  scratch.resolve("gc.out").toString(),
                  "-importcfg",
                  imports.toString(),
                  "-asmhdr",
                  scratch.resolve("go_asm.h").toString(),
                  "-o",
                  scratch.resolve("go.o").toString()));
      command.addAll(goPackage.sources());
      Outcome.ofProcess(
              goPackage.folder(), goPackage.platform().variables(), Duration.ofMinutes(5), command)
          .succeeded();
    }
  }
}
