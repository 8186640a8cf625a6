package jgo.testsuite.link;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jgo.driver.tools.Toolbox;
import jgo.testsuite.EmbeddedJgo;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Looks for what the linker should have left out of a program with the standard runtime. */
class PruningTest {
  private static final EmbeddedJgo JGO = new EmbeddedJgo(Toolbox.standard());

  @TempDir Path folder;

  private Path build(String main) throws IOException {
    Files.writeString(folder.resolve("go.mod"), "module m\ngo 1.26\n");
    Files.writeString(folder.resolve("main.go"), "package main\n" + main);
    JGO.run(folder, "build", "-ldflags=-s", "-o", "program").succeeded();
    return folder.resolve("program");
  }

  @Test
  void dropsWhatOnlyUnusedVariablesAndMethodsNeed() throws IOException {
    Path program =
        build(
            """
            import "sync"
            type T struct{ f func() string }
            type parameter int
            func (T) ProbeUnusedMethod(parameter) {}
            func newT(f func() string) *T { t := new(T); t.f = f; return t }
            var (
              used   = newT(func() string { return "ProbeUsed" })
              made   = newT(func() string { return "ProbeMade" })
              once   = sync.OnceValue(func() string { return "ProbeOnce" })
              table  = []any{map[int]string{1: "ProbeTable"}, once}
              boxed any
            )
            func main() { boxed = *used; println(boxed.(T).f()) }
            """);
    String bytes = Files.readString(program, StandardCharsets.ISO_8859_1);
    assertEquals(
        List.of("ProbeUsed"),
        Pattern.compile("Probe(Used|Made|Once|Table|UnusedMethod)")
            .matcher(bytes)
            .results()
            .map(MatchResult::group)
            .toList());
  }

  @Test
  void keepsTheInitializerOfAVariableThatIsUsedUnderAnotherName() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("p")).resolve("p.go"),
        "package p\nvar hidden = map[int]int{1: 7}\n");
    Path program =
        build(
            """
            import (_ "m/p"; _ "unsafe")
            //go:linkname alias m/p.hidden
            var alias map[int]int
            func main() { println(alias[1]) }
            """);
    assertEquals("7\n", Outcome.ofProcess(folder, program.toString()).succeeded().output());
  }

  @Test
  void keepsAnUnusedInitializerThatPanics() throws IOException {
    for (String value : List.of("&none.next", "(*[1]int)(short)", "map[any]int{short: 1}")) {
      Path program =
          build(
              "var (none *struct{ a, next int }; short []int; unused = %s)\nfunc main() {}\n"
                  .formatted(value));
      assertEquals(2, Outcome.ofProcess(folder, program.toString()).exitCode(), value);
    }
  }
}
