package jgo.compile.elaborate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import jgo.compile.tree.Routine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElaboratorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          false | x := 1; use(func() { _ = x })
          false | x := 1; x = 2; use(func() { _ = x })
          true  | x := 1; use(func() { _ = x }); x = 2
          true  | x := 1; use(func() { x++ })
          true  | var x func(); x = func() { x() }
          true  | x := 1; for { x++; use(func() { _ = x }) }
          false | for x := 0; ; x++ { use(func() { _ = x }) }
          true  | for x := 0; ; x++ { use(func() { _ = x }); x++ }
          true  | x := 1; again: x++; use(func() { _ = x }); goto again
          true  | var x [1]struct{ f int }; use(func() { _ = x }); x[0].f = 1
          false | var x []int; use(func() { _ = x }); x[0] = 1
          """)
  void knowsWhenACopyOfACapturedVariableWillNotDo(boolean changes, String body) {
    Snippet snippet = Snippet.of("func use(func()) {}\nfunc f() { " + body + " }");
    assertEquals(
        changes, snippet.literals().getFirst().captures().getFirst().changesAfterCapture());
  }

  @Test
  void namesLiteralsAsTracebacksShowThem() {
    Snippet snippet =
        Snippet.of(
            """
            func f(each func(func() bool)) {
              _ = func() { _ = func() {}; go println(1) }
              for range each { _ = func() {} }
              defer println(2)
            }
            """);
    assertEquals(
        List.of(".func1", ".func1.1", ".func1.gowrap1", "-range1", ".func2", ".deferwrap1"),
        snippet.literals().stream().map(Routine::suffix).toList());
  }

  @Test
  void deferInALoopOverAFunctionBelongsToTheFunction() {
    Snippet snippet =
        Snippet.of("func f(each func(func() bool)) { for range each { defer f(nil) } }");
    assertTrue(snippet.code().functions().getFirst().body().defers());
    assertTrue(snippet.literals().stream().noneMatch(Routine::defers));
  }

  @Test
  void outerLiteralsCaptureForInnerOnes() {
    Snippet snippet = Snippet.of("func f(a, b int) { _ = func() { _ = b; _ = func() { _ = a } } }");
    assertEquals("[b, a]", snippet.literals().getFirst().captures().toString());
  }
}
