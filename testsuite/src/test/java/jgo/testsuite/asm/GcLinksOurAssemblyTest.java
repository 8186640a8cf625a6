package jgo.testsuite.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jgo.asm.Assembler;
import jgo.objfile.archive.Archive;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** gc's linker, with its default flags, takes our assembler's objects. */
class GcLinksOurAssemblyTest {
  @TempDir Path folder;

  @Test
  void programRuns() throws IOException {
    Files.writeString(
        folder.resolve("main.go"),
        "package main\n\nfunc half(x float64) float64\n\nfunc main() { println(int(half(84))) }\n");
    Files.writeString(
        folder.resolve("half.s"),
        """
        TEXT ·half(SB),$8192-16
        MOVSD x+0(FP), X0
        MULSD $0.5, X0
        MOVSD X0, ret+8(FP)
        RET
        """);
    Files.writeString(
        folder.resolve("importcfg"),
        ReferenceToolchain.go(
            folder,
            "list",
            "-export",
            "-deps",
            "-f",
            "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}",
            "runtime"));
    Outcome.ofTool(new Assembler(), folder, "-gensymabis", "-o", "abis", "half.s").succeeded();
    Outcome.ofTool(new Assembler(), folder, "half.s").succeeded();
    gc("compile", "-p", "main", "-symabis", "abis", "-pack", "-o", "main.a", "main.go");
    List<Archive.Member> members =
        new ArrayList<>(Archive.read("main.a", Files.readAllBytes(folder.resolve("main.a"))));
    members.add(new Archive.Member("half.o", Files.readAllBytes(folder.resolve("half.o"))));
    Files.write(folder.resolve("main.a"), Archive.write(members));
    gc("link", "-importcfg", "importcfg", "-o", "program", "main.a");
    assertEquals(
        "42\n", Outcome.ofProcess(folder, folder.resolve("program").toString()).succeeded().err());
  }

  private void gc(String tool, String... arguments) {
    Stream<String> command =
        Stream.concat(Stream.of(ReferenceToolchain.tool(tool).toString()), Stream.of(arguments));
    Outcome.ofProcess(folder, command.toArray(String[]::new)).succeeded();
  }
}
