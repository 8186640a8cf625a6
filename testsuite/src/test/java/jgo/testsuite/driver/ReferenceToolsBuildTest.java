package jgo.testsuite.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import jgo.testsuite.ReferenceTools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the driver alone: gc's tools do the work that it plans. */
class ReferenceToolsBuildTest {
  private final EmbeddedJgo jgo = new EmbeddedJgo(ReferenceTools.all());

  @TempDir Path folder;

  @Test
  void runsTheExample() {
    assertEquals(
        new Outcome(0, "hello, world\n", ""),
        jgo.run(Path.of("..").toAbsolutePath().normalize(), "run", "./examples/hello"));
  }

  @Test
  void buildsAModuleAsGoDoes() throws IOException {
    write(
        "go.mod",
        "module example.com/m\n"
            + "go 1.21\n"
            + "require example.com/d v1.2.3\n"
            + "replace example.com/d => ./d\n"
            + "godebug panicnil=1\n");
    write("d/go.mod", "module example.com/d\ngo 1.21\n");
    write("d/d.go", "package d\n\nfunc Seven() int\n");
    write(
        "d/d_amd64.s",
        "#include \"textflag.h\"\nTEXT ·Seven(SB),NOSPLIT,$0-8\n\tMOVQ $7, ret+0(FP)\n\tRET\n");
    write("data/a b.txt", "embedded");
    write(
        "main.go",
        """
        //go:debug tls3des=0
        package main

        import (
        \t_ "embed"
        \t"runtime"

        \t"example.com/d"
        )

        //go:embed "data/a b.txt"
        var text string

        var stamp string

        func main() {
        \t_, file, _, _ := runtime.Caller(0)
        \tvar first *int
        \tfor i := 0; i < 3; i++ {
        \t\tif first == nil {
        \t\t\tfirst = &i
        \t\t}
        \t}
        \tprintln(text, d.Seven(), stamp, file, *first)
        }
        """);
    String linkerFlags = "-ldflags=-X 'main.stamp=a b'";
    jgo.run(folder, "build", "-tags=x,y", linkerFlags, "-o", "ours").succeeded();
    ReferenceToolchain.go(folder, "build", "-tags=x,y", linkerFlags, "-o", "theirs");

    assertEquals(
        "embedded 7 a b " + folder.resolve("main.go") + " 3\n",
        Outcome.ofProcess(folder, folder.resolve("ours").toString()).err());
    assertEquals(
        ReferenceToolchain.go(folder, "version", "-m", "theirs").replace("theirs:", "ours:"),
        ReferenceToolchain.go(folder, "version", "-m", "ours"));
    assertEquals(
        ReferenceToolchain.go(folder, "tool", "buildid", "theirs"),
        jgo.run(folder, "tool", "buildid", "theirs").out());
    assertEquals(
        "", jgo.run(folder, "build", "-x", "-tags=x,y", linkerFlags, "-o", "ours").output());
  }

  @Test
  void buildsFromTheSourceArchiveAlone() throws IOException {
    Path root = sourceOnlyRoot();
    write(
        "main.go",
        """
        package main

        import (
        \t"fmt"
        \t"go/build"
        \t"time"
        \t_ "time/tzdata"
        )

        func main() {
        \tzone, err := time.LoadLocation("Asia/Tokyo")
        \tfmt.Println(build.Default.Compiler, zone, err)
        }
        """);
    Outcome outcome =
        jgo.with("GOROOT", root)
            .with("JGOCACHE", folder.resolve("cache"))
            .run(folder, "run", "main.go");

    assertEquals(new Outcome(0, "gc Asia/Tokyo <nil>\n", ""), outcome);
    assertFalse(Files.exists(root.resolve("src/time/tzdata/zzipdata.go")));
  }

  private Path sourceOnlyRoot() throws IOException {
    Set<String> generated = Set.of("zbootstrap.go", "zdefaultcc.go", "zzipdata.go", "zversion.go");
    Path reference = ReferenceToolchain.root();
    Path root = folder.resolve("root");
    for (String part : Set.of("src", "lib", "VERSION")) {
      try (Stream<Path> walk = Files.walk(reference.resolve(part))) {
        for (Path file : walk.filter(Files::isRegularFile).toList()) {
          if (!generated.contains(file.getFileName().toString())) {
            Path copy = root.resolve(reference.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
          }
        }
      }
    }
    return root;
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
