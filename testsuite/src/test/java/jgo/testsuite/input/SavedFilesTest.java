package jgo.testsuite.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However an editor saved a text file, the tools write the same bytes, or say why they cannot. */
class SavedFilesTest {
  private static final String LIBRARY = "my wörk (1)/lib.a";

  private static final Map<String, String> FILES =
      Map.of(
          "main.go",
              """
              //go:build !never

              package main

              import (
                _ "embed"
                "lib"
              )

              //go:embed note.txt
              var note string

              func inAssembly()

              //go:noinline
              func main() {
                lib.Names[0] = note + `two
              lines`
                inAssembly()
              }
              """,
          "main.s", "#include \"main.h\"\nTEXT ·inAssembly(SB), 4, $0 // a remark\n  BODY\n",
          "main.h", "#define BODY \\\n  INCQ AX; \\\n  RET\n",
          "symabis", "def main.inAssembly ABI0\n",
          "embedcfg",
              "{\"Patterns\": {\"note.txt\": [\"note.txt\"]},\n"
                  + "\"Files\": {\"note.txt\": \"note.txt\"}}\n",
          "importcfg", "# imports\npackagefile embed=embed.a\npackagefile lib=" + LIBRARY + "\n",
          "flags", "-importcfg\nimportcfg\n-symabis=symabis\n-embedcfg=embedcfg\n-o=main.a\n");

  private Bench bench;

  @BeforeEach
  void writeFiles(@TempDir Path folder) throws IOException {
    bench = new Bench(folder);
    bench.compileTinyProgram();
    bench.write(LIBRARY, bench.read("lib.a"));
    bench.write("embed.go", "package embed\n");
    bench.run("compile -pack embed.go").succeeded();
    bench.write("note.txt", "note");
    for (String name : FILES.keySet()) {
      bench.write(name, FILES.get(name));
    }
  }

  static Stream<String> names() {
    return FILES.keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("names")
  void lineEndsAndByteOrderMarkChangeNothing(String name) throws IOException {
    String text = FILES.get(name);
    byte[] expected = outputFrom(name, text);
    assertArrayEquals(expected, outputFrom(name, text.replace("\n", "\r\n")), "CRLF");
    assertArrayEquals(expected, outputFrom(name, "\uFEFF" + text), "byte-order mark");
    assertArrayEquals(expected, outputFrom(name, text.stripTrailing()), "no final newline");
    assertArrayEquals(expected, outputFrom(name, text + "\n\n"), "blank lines at the end");
  }

  @ParameterizedTest
  @ValueSource(strings = {"importcfg", "symabis", "embedcfg"})
  void blankLinesAndStraySpacesChangeNothing(String name) throws IOException {
    String text = FILES.get(name);
    assertArrayEquals(
        outputFrom(name, text),
        outputFrom(name, text.replace("\n", " \n\n\t").replaceAll("(packagefile|def) ", "$0 \t")));
  }

  @ParameterizedTest
  @MethodSource("names")
  void utf16IsNamedAsTheCause(String name) throws IOException {
    for (var encoding : List.of(UTF_16LE, UTF_16BE)) {
      for (String mark : List.of("\uFEFF", "")) {
        bench.write(name, (mark + FILES.get(name)).getBytes(encoding));
        Outcome outcome = build(name);
        assertNotEquals(0, outcome.exitCode());
        assertTrue(outcome.output().contains(name + ": the file is UTF-16"), outcome.output());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void carriageReturnsAloneAreNamedAsTheCause(String name) throws IOException {
    bench.write(name, FILES.get(name).replace('\n', '\r'));
    String refusal = build(name).output();
    assertTrue(refusal.contains(name + ": the file's lines end in CR alone"), refusal);
  }

  private byte[] outputFrom(String name, String text) throws IOException {
    bench.write(name, text);
    build(name).succeeded();
    return bench.read("main.a");
  }

  private Outcome build(String name) {
    return bench.run(
        name.matches("main.[sh]") ? "asm -p main -o main.a main.s" : "compile @flags main.go");
  }
}
