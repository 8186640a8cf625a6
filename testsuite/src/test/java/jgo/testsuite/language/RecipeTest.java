package jgo.testsuite.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RecipeTest {
  private static Recipe recipe(String line) {
    return Recipe.of("//go:build linux\n\n" + line + "\n\npackage p\n").orElseThrow();
  }

  @Test
  void sortsWordsByWhoTheyAreFor() {
    Recipe recipe = recipe("// run -t 10 -gcflags='all=-N -l' -ldflags -w=0 more.go word");
    assertEquals(
        new Recipe(
            Action.RUN,
            List.of("-gcflags=all=-N -l"),
            List.of("-w=0"),
            Map.of("-t", "10"),
            List.of("more.go", "word")),
        recipe);
  }

  @Test
  void knowsWhichTestsDescribeGc() {
    for (String flags :
        List.of(
            "-0 -m",
            "-0 -l -m=2",
            "-0 -d=wb",
            "-gcflags=all=-d=checkptr",
            "-goexperiment arenas")) {
      assertTrue(recipe("// errorcheck " + flags).isAboutGc(), flags);
    }
    for (String flags : List.of("", "-lang=go1.17", "-d=panic", "-d=ssa/check/on", "-l=4")) {
      assertFalse(recipe("// errorcheck " + flags).isAboutGc(), flags);
    }
    assertEquals(Optional.empty(), Recipe.of("// asmcheck\n"));
  }
}
