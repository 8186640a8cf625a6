package jgo.testsuite.asm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every assembly file of the standard library gives the same object as with gc. */
class StandardLibraryAssemblyTest {
  private static final String LIST_FORMAT =
      "{{if .SFiles}}{{.ImportPath}};{{.Dir}};{{join .SFiles \" \"}};{{join .GoFiles \""
          + " \"}}{{end}}";

  @TempDir Path scratch;

  record GoPackage(String path, Path folder, List<String> assembly, List<String> sources) {
    @Override
    public String toString() {
      return path;
    }
  }

  static Stream<GoPackage> packages() {
    return ReferenceToolchain.go(ReferenceToolchain.root(), "list", "-f", LIST_FORMAT, "std")
        .lines()
        .map(line -> line.split(";", -1))
        .map(
            parts ->
                new GoPackage(
                    parts[0],
                    Path.of(parts[1]),
                    List.of(parts[2].split(" ")),
                    List.of(parts[3].split(" "))));
  }

  @ParameterizedTest
  @MethodSource("packages")
  void matchesGc(GoPackage goPackage) throws IOException {
    Files.writeString(scratch.resolve("go_asm.h"), "");
    both(goPackage, List.of("-gensymabis"), goPackage.assembly()).assertSameText();
    writeHeader(goPackage);
    for (String file : goPackage.assembly()) {
      both(goPackage, List.of(), List.of(file)).assertSameObject();
      both(
              goPackage,
              List.of("-shared", "-D", "GOAMD64_v4", "-trimpath", goPackage.folder() + "=>x"),
              List.of(file))
          .assertSameObject();
    }
  }

  private BothAssemblers both(GoPackage goPackage, List<String> flags, List<String> files) {
    List<String> arguments =
        new ArrayList<>(List.of("-p", goPackage.path(), "-D", "GOOS_linux", "-D", "GOARCH_amd64"));
    arguments.addAll(flags);
    arguments.addAll(files);
    return new BothAssemblers(goPackage.folder(), scratch, arguments);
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
          ReferenceToolchain.go(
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
      Outcome.ofProcess(goPackage.folder(), command.toArray(String[]::new)).succeeded();
    }
  }
}
