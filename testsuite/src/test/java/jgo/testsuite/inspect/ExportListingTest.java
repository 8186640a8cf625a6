package jgo.testsuite.inspect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jgo.nm.Nm;
import jgo.testsuite.Emulator;
import jgo.testsuite.Outcome;
import jgo.testsuite.ReferenceToolchain;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists the API of packages that each of three compilers built. */
class ExportListingTest {
  private static final String SOURCE =
      """
      package p

      const Big, Half, Letter, Text = 1 << 100, 0.5, 'x', "a\\"b"

      type Point struct {
      	X    int `json:"x"`
      	next *Point
      }

      type Source interface {
      	error
      	Read(into ...[]byte) (n int, more <-chan bool)
      }

      var Table map[string][2]func(chan<- Point)

      func (p *Point) Move(by int) { p.X += by }
      func (p Point) hidden()      {}
      func Add(a, b int) int       { return a + b }
      """;

  private static final String API =
      """
      package p

      const Big = 1267650600228229401496703205376
      const Half = 0.5
      const Letter = 'x'
      const Text = "a\\"b"

      var Table map[string][2]func(chan<- Point)

      func Add(a int, b int) int

      type Point struct {
      	X int "json:\\"x\\""
      	// Has unexported fields.
      }
      func (p *Point) Move(by int)

      type Source interface {
      	error
      	Read(into ...[]byte) (n int, more <-chan bool)
      }
      """;

  @TempDir Path folder;

  private String list(String file) {
    return Outcome.ofTool(new Nm(), folder, "-export", file).succeeded().out();
  }

  @Test
  void compilersAgree() throws IOException {
    Files.writeString(folder.resolve("p.go"), SOURCE);
    Debuggee.JGO.run(folder, "tool", "compile", "-o", "ours.a", "p.go").succeeded();
    Debuggee.JGO.run(folder, "tool", "pack", "x", "ours.a", "__.PKGDEF").succeeded();
    ReferenceToolchain.go(folder, "tool", "compile", "-p", "p", "-o", "gc.a", "p.go");
    List.of("ours.a", "__.PKGDEF", "gc.a").forEach(file -> assertEquals(API, list(file), file));
    Assumptions.assumeTrue(Emulator.isInstalled("gccgo"), "gccgo is not installed");
    Outcome.ofProcess(folder, "gccgo", "-O2", "-c", "p.go").succeeded();
    assertEquals(API, list("p.o"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cmp", "iter", "math", "slices", "sync/atomic", "time", "reflect"})
  void standardPackagesAgreeWithGc(String path) {
    String ours =
        Debuggee.JGO
            .run(folder, "importcfg", path)
            .succeeded()
            .out()
            .lines()
            .filter(line -> line.startsWith("packagefile " + path + "="))
            .findFirst()
            .orElseThrow();
    String theirs =
        ReferenceToolchain.go(folder, "list", "-export", "-f", "{{.Export}}", path).strip();
    assertIterableEquals(
        list(theirs).lines().toList(),
        list(ours.substring(ours.indexOf('=') + 1)).lines().toList());
  }

  @Test
  void readsEveryOlderSampleOfGccgo() throws IOException {
    Path samples = ReferenceToolchain.root().resolve("src/go/internal/gccgoimporter/testdata");
    StringBuilder all = new StringBuilder();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(samples, "*.{gox,a}")) {
      files.forEach(file -> all.append(list(file.toString())));
    }
    for (String line :
        List.of(
            "type Int8Ptr *int8",
            "const NP = -1.0 + 1.0i",
            "const Bits Units = \"bits\"",
            "func (t Time) Add(d Duration) Time")) {
      assertTrue(all.toString().contains("\n" + line + "\n"), line);
    }
  }
}
