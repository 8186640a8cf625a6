package jgo.driver.build;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class LeanBuildsTest {
  @Test
  void findsTheKeywordOnlyInCode() {
    assertFalse(
        LeanBuilds.mentionsMap("// map\n/* map\n*/ var bitmap, map2 = `map`, \"\\\" map\""));
    assertTrue(LeanBuilds.mentionsMap("var a, b = '\"', \"//\"; var c map /**/ [int]int // \""));
  }
}
