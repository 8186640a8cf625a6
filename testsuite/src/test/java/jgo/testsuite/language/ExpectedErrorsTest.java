package jgo.testsuite.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class ExpectedErrorsTest {
  private static List<String> differences(String output) {
    ExpectedErrors expected = new ExpectedErrors();
    expected.add("/x/a.go", "package a\nvar x\nvar x // ERROR \"redeclared(.|\\n)*LINE-1\"\n");
    return expected.differences(output);
  }

  @Test
  void matchesAMessageWithItsNotes() {
    assertEquals(List.of(), differences("/x/a.go:3:5: x redeclared\n\t/x/a.go:2:5: other\n"));
  }

  @Test
  void aMessageOnAnotherLineIsBothMissingAndUnexpected() {
    assertEquals(
        List.of(
            "a.go:3: missing \"redeclared(.|\\n)*LINE-1\"", "a.go:2: unexpected redeclared a.go:2"),
        differences("/x/a.go:2: redeclared /x/a.go:2\n"));
  }
}
