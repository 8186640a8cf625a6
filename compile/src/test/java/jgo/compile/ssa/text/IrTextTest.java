package jgo.compile.ssa.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jgo.compile.ssa.Procedure;
import org.junit.jupiter.api.Test;

class IrTextTest {
  private static final String LOOP =
      """
      func f (ptr+i64;[32/8:0,2])(i64)
        s0 = slot [16/8:1] pinned
      b0:
        v0 = parameter ptr #0
        v1 = parameter i64 #1
        jump -> b1
      b1: <- b2 b0
        v2 = phi i64 v4 i64:0
        v3 = less i8 v2 v1
        branch v3 -> b2 b3
      b2: cold
        bounds_check index v2 v1
        store +8 barrier s0 @g
        v4 = add i64 v2 i64:1
        jump -> b1
      b3:
        v5 = call newobject $t
        v6 = result ptr #0 v5
        v7 = load i64 +0 immutable v6
        return v7
      """;

  @Test
  void printsWhatItRead() {
    Procedure procedure = TestProgram.parse(LOOP);
    Verifier.check(procedure);
    assertEquals(LOOP, IrPrinter.print(procedure));
  }

  @Test
  void verifierRejectsUseThatItsDefinitionDoesNotDominate() {
    assertRejected(LOOP.replace("return v7", "return v4"), "not available");
  }

  @Test
  void verifierRejectsMixedTypes() {
    assertRejected(LOOP.replace("v2 i64:1", "v2 i32:1"), "wrong operands");
  }

  private static void assertRejected(String text, String problem) {
    Procedure procedure = TestProgram.parse(text);
    var thrown = assertThrows(IllegalStateException.class, () -> Verifier.check(procedure));
    assertTrue(thrown.getMessage().contains(problem), thrown.getMessage());
  }
}
