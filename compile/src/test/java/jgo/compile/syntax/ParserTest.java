package jgo.compile.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.List;
import jgo.compile.syntax.Declaration.TypeSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  private final Problems problems = new Problems(new SourceMap());

  private SyntaxFile parse(String source) {
    return Parser.parse(
        problems.sources().addFile("p.go", source.getBytes(StandardCharsets.UTF_8)), problems);
  }

  @Test
  void followsLineDirectives() {
    SyntaxFile file =
        parse(
            """
            package p
            var a int
            //line x.y:10
            var b int
            var /*line c:\\z.go:20:7*/c int
            //line :30:2
            var d int
              //line ignored:1
            var e int
            """);
    assertEquals(
        "[p.go:2:5, x.y:10, c:\\z.go:20:7, c:\\z.go:30:6, c:\\z.go:32:5]",
        file.declarations().stream()
            .map(each -> problems.sources().resolve(each.position()))
            .toList()
            .toString());
    assertEquals(
        "p.go:9:5",
        problems.sources().physical(file.declarations().getLast().position()).toString());
  }

  @Test
  void readsAFileWithByteOrderMarkAndCarriageReturns() {
    SyntaxFile file =
        parse("\uFEFF//go:build linux && go1.22\r\n\r\npackage p\r\n//go:nosplit\r\nfunc f() {}");
    assertEquals(List.of(), problems.sorted());
    assertEquals("go1.22", file.buildVersion());
    assertTrue(file.declarations().getFirst().has(Pragma.NOSPLIT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          [N]int        # 0
          [P *C]int     # 0
          [P *C,]int    # 1
          [P *[]C]int   # 1
          [P *C|~D]int  # 1
          [P []int]int  # 1
          [P, Q any]int # 2
          """)
  void tellsTypeParametersFromAnArrayLength(String rest, int parameters) {
    TypeSpec spec = (TypeSpec) parse("package p; type T" + rest).declarations().getFirst();
    assertEquals(List.of(), problems.sorted());
    assertEquals(parameters, spec.typeParameters().size());
  }

  @Test
  void refusesEndlessNesting() throws InterruptedException {
    String source = "package p; var x = " + "(".repeat(2 * Tokens.MAX_NESTING);
    Thread.ofPlatform().stackSize(64 << 20).start(() -> parse(source)).join();
    assertEquals(
        "syntax error: nested more than 10000 levels deep", problems.sorted().getFirst().message());
  }
}
