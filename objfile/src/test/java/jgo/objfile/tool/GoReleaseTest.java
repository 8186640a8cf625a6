package jgo.objfile.tool;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class GoReleaseTest {
  @Test
  void escapesDotsOnlyInTheLastElement() {
    assertEquals("gopkg.in/yaml%2ev3", GoRelease.symbolPrefix("gopkg.in/yaml.v3"));
    assertEquals("a%20%c3%a9", GoRelease.symbolPrefix("a é"));
  }

  @Test
  void numbersSpecialFunctions() {
    assertEquals(10, GoRelease.funcId("runtime.gopanic"));
    assertEquals(GoRelease.FUNC_ID_WRAPPER, GoRelease.funcId("runtime.deferreturn"));
    assertEquals(GoRelease.FUNC_ID_NORMAL, GoRelease.funcId("main.main"));
  }

  @Test
  void trimsWholePathElements() {
    assertEquals("a.go", GoRelease.trimPath("/w/a.go", "/x;/w=>"));
    assertEquals("m/a.go", GoRelease.trimPath("/w/a.go", "/w=>m"));
    assertEquals("/work/a.go", GoRelease.trimPath("/work/a.go", "/w"));
  }
}
