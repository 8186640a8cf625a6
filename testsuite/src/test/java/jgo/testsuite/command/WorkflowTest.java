package jgo.testsuite.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds and runs programs as a user would, with no tool but jgo's own. */
class WorkflowTest {
  private static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());

  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private void jgo(String line) {
    JGO.run(folder, line.split(" ")).succeeded();
  }

  private String output(String program) {
    return Outcome.ofProcess(folder, folder.resolve(program).toString()).succeeded().output();
  }

  @Test
  void runsTheHelloExample() {
    Path example = Path.of("../examples/hello").toAbsolutePath().normalize();
    assertEquals("hello, world\n", JGO.run(example, "run", ".").succeeded().output());
  }

  @Test
  void toolsFindStandardPackagesThemselves() throws IOException {
    write(
        "up.go",
        "package main\nimport \"strconv\"\nfunc main() { println(strconv.Quote(\"a\")) }\n");
    jgo("tool compile up.go");
    jgo("tool link up.o");
    assertEquals("\"a\"\n", output("a.out"));
  }

  @Test
  void anImportNeedsOnlyTheDirectDependency() throws IOException {
    write(
        "a.go",
        "package a\ntype Box[T any] struct{ V T }\nfunc (b Box[T]) Get() T { return b.V }\n");
    write("b.go", "package b\nimport \"a\"\nfunc New() a.Box[int] { return a.Box[int]{V: 7} }\n");
    write("main.go", "package main\nimport \"b\"\nfunc main() { println(b.New().Get()) }\n");
    jgo("tool compile -pack a.go");
    jgo("tool compile -I . -pack b.go");
    Files.move(folder.resolve("a.a"), folder.resolve("away"));
    jgo("tool compile -I . main.go");
    Files.move(folder.resolve("away"), folder.resolve("a.a"));
    jgo("tool link -L . main.o");
    assertEquals("7\n", output("a.out"));
  }

  @Test
  void buildsAssemblyAndEmbeddedFilesWithTrimmedPaths() throws IOException {
    write("go.mod", "module example.com/m\ngo 1.26\n");
    write("note.txt", "embedded");
    write(
        "second_amd64.s",
        """
        #include "go_asm.h"
        TEXT ·second(SB), $0-16
          MOVQ p+0(FP), AX
          MOVQ pair_b(AX), AX
          ADDQ $const_bonus, AX
          MOVQ AX, ret+8(FP)
          RET
        """);
    write(
        "main.go",
        """
        package main

        import (
          _ "embed"
          "runtime"
        )

        //go:embed note.txt
        var note string

        const bonus = 100

        type pair struct{ a, b int }

        func second(p *pair) int

        func main() {
          _, file, _, _ := runtime.Caller(0)
          println(note, second(&pair{1, 2}), file)
        }
        """);
    jgo("build -trimpath -o app .");
    assertEquals("embedded 102 example.com/m/main.go\n", output("app"));
  }

  @Test
  void registersAPackageThatCountsItsCoverage() throws IOException {
    write("p.go", "package p\nvar blocks [64]byte\nvar identity uint32\nvar counter0 [4]uint32\n");
    write(
        "cover.json",
        """
        {"MetaVar": "blocks", "MetaLen": 64, "MetaHash": "000102030405060708090a0b0c0d0e0f",
         "PkgIdVar": "identity", "CounterPrefix": "counter", "CounterMode": "set",
         "CounterGranularity": "perblock"}
        """);

    String listing =
        JGO.run(folder, "tool", "compile", "-S", "-coveragecfg=cover.json", "p.go")
            .succeeded()
            .output();

    assertTrue(listing.contains("CALL\truntime.addCovMeta(SB)"), listing);
  }
}
