package jgo.testsuite.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jgo.testsuite.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InternalErrorTest {
  @TempDir Path folder;

  @Test
  void namesTheFunctionAndThePassAndSaysHowToReport() throws Exception {
    Files.writeString(folder.resolve("p.go"), "package p\nfunc F(p *int) { *p = 1; *p = 2 }\n");
    Outcome outcome =
        Outcome.ofTool(
            Sabotage.crash("optimize.DeadStores", "isOverwritten").compiler(), folder, "p.go");
    assertEquals(2, outcome.exitCode());
    assertLinesMatch(
        List.of(
            "compile: internal compiler error: in p.F, pass \"dead stores\": .*DeadStores.java.*",
            "This is a fault in jgo. Please report it .*"),
        outcome.err().lines().toList());
    assertFalse(Files.exists(folder.resolve("p.o")));
  }
}
